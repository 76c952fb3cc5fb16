n = 0; if [], n = 1; end, if [1 1 0], n = n + 2; end, if [1 1], n = n + 4; end, if 'a', n = n + 8; end, if ~[], n = n + 16; end, if (n > 3) n = n + 32; end

x = [1 2]; n = 0; if x > 0 & x < 3, n = 1; end, if x > 1 | x < 2, n = n + 2; end, k = 3; if k <= 2 & x(k) > 0, n = -1; elseif k == 3 | x(k), n = n + 4; else, n = -2; end

s = 0; for k = 1:4, if k == 2, continue, end, if k == 4, break, end, s = s + k; end
t = []; for v = [1 2; 3 4], t = [t; v]; end
u = []; for w = 1:-0.25:0, u(end+1) = w; end
for c = {1, 'a'}, last = c; end
for ch = 'ab', letter = ch; end
for (j = 3:-1:1) j2 = j; end

n = 3; c = 0; for k = 1:n, n = 10; k = 2*k; c = c + k; end
A = [1 2 3]; s = 0; for v = A, A(3) = 100; s = s + v; end
for m = 1:Inf, if m > 3, break, end, end

k = 0; while k < 5, k = k + 2; end
m = 0; while 1, m = m + 1; if m >= 3, break; end, end
v = [3 2]; while v > 0, v = v - 1; end

x = 1; for k = 1:3, y = x*x; x = [1 2; 3 4]*k; end
p = 1; for k = 1:2, q = p + p; p = true(1, 2); end

r = []; for k = 1:4
  switch k
    case 1, r(k) = 10;
    case {2, 3}
      r(k) = 20;
    otherwise
      r(k) = 30;
  end
end
switch lower('B'), case 'a', t = 1; case {'b', 'c'}, t = 2; end
switch 'x', case 'xy', u = 1; otherwise, u = 2; end

try, x = [1 2]; y = x(3); z = 1; catch, z = 2; end
try
  error('my:id', 'Value %d is bad', 3);
catch problem
  m = problem.message; id = problem.identifier;
end
clear problem
try, w = 1; end

k = 2; f = @(x) k*x; k = 3; a = f(1); v = [1 2]; g = @(i) v(i); v(1) = 9; b = g(1); h = @sin; c = h(0); d = feval(@max, [1 5]); n = @() 4; e = n(); twice = @(fn, x) fn(fn(x)); m = twice(f, 1); same = @(x) x; w = same(v); w(2) = 0;

fs = {}; for k = 1:3, fs{k} = @(x) x + k; end
a = fs{1}(0); b = cellfun(@(f) f(1), fs); h = @max; [m, i] = h([1 7 2]); r = @(n) 1:n; c = r(3); t = @(a, b) a && b; d = t(1, 0);

error = 3; input = [1 2]; class = 1; in = 2; pass = 3; lambda = 4; max = max([1 2]); at = input(2); np = pi; range = 2; for k = 1:2, put(k) = range; end, float = k*k*k*k; None = 1; in_ = 5; clear in_ in

for k = 1:2, clear x; x(3 - k) = k; end
y = [1 2 3]; clear y; y(2) = 1; sum = 1; clear sum; z = sum([1 2]); e = exist('z', 'var'); f = exist('nothing', 'var');

if 0, x = [1 2 3]; end
x(2) = 1; 3 + 4; y = ans*2;

[q, r] = divide(7, 2); a = divide(9, 4); b = defaults(1); c = defaults(1, 5); d = gather(1, 'a', [2 3]); [e, f] = spread(2); g = factorial_of(10); v = [1 2]; w = doubled_first(v); w(2) = 0; h = counted_outputs; [k, m] = counted_outputs;

global total
total = 1; add_to_total(2); add_to_total(3); a = total; b = next_ticket; c = next_ticket;

base = 2; shared_setup; y = doubled + 1;

%{
x = 1;
  %{
  nested
  %}
%}
x = 2; % x = 3;
y = '% not a comment'; z = [x' x']; % it's
w = '...'; v = 1 + ... 'quoted'
  2;

format , x = 1 ; format short ;y = [~ x, 2 , 3] ; for k = 1 : 2 , k , end
a = isempty(nargchk(1, 2, 2)); b = datestr([2001 2 3 4 5 6]); c = datestr(730486.5); d = round(now/1e3);

f = inline('b*x.^2 - sin(a)'); y = f(1, 2, [3 4]); g = inline('p - q', 'q', 'p'); z = g(1, 5); clear f g
h = str2func('factorial_of'); u = h(4); v = feval('factorial_of', 3); [m, k] = feval('max', [1 7]);

blank.cost = []; swarm = repmat(blank, 3, 1);
for k = 1:3, swarm(k).cost = mod(2*k, 3); end
[~, order] = sort([swarm.cost]); swarm = swarm(order); costs = cat(1, swarm(1:2).cost);
boxed = {swarm}; again = boxed{1}; all_costs = [again.cost];

a = [1 2] ';
b = a ';   % A lone quote transposes, even after a blank.
