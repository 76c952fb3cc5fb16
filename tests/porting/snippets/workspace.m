x = 1; eval('x = x + 1; y = [x x];'); z = eval('y * 2'); [m, k] = eval('max([4 9])');

for k = 1:3, eval(['v' num2str(k) ' = k^2;']); end, total = v1 + v2 + v3;

eval('bad = [1 2](5, 5);', 'fell = 1;');

text = evalc('fprintf(''%d;'', 1:3)');

a = 1; b = 2; ab = 3; clear a*; gone = exist('a', 'var'); kept = exist('b');

a = 1; b = 2; c = 3; clearvars -except a c

a1 = 1; a2 = 2; b = 3; clear -regexp ^a\d

if ~exist('n', 'var'), n = 5; end, if exist('n', 'var'), m = n + 1; end

y = feval('factorial_of', 4); f = str2func('factorial_of'); z = f(3); g = str2func('@(x) x + 1'); w = g(1);

f = @(a) @(b) @(c) a + 10*b + 100*c; g = f(1); h = g(2); y = h(3);

s.a = [1 2]; f = 'a'; v = s.(f); v(1) = 0;

s = struct('v', {1, 2, 3}); [s.v] = deal(0); [s(1:2).v] = deal(7, 8); c = cell(1, 2); [c{:}] = size(ones(2, 5));

try, error('my:id', 'Value %d', 3); catch e, id = e.identifier; text = e.message; end, clear e

try, try, error('a:b', 'x%d', 1); catch e, rethrow(e); end, catch f, id = f.identifier; end, clear e f

m = [true false true]; x = [4 5 6]; y = x(~m); x(~m) = 0;

e = 1e200; grown = e^2 + (e + 1)^3; ratio = 1/(e - e);
