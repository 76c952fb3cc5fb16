A = [1 2 3; 4 5 6]; a = A(2); b = A(2, 3); c = A(:, 2); d = A(1, :); e = A(:); f = A(:, :); g = A([1 2; 3 4]); h = A([2 1], [3 3 1]); k = A(); m = A(1, 2, 1); n = A(:)';

A = [1 2 3; 4 5 6]; a = A(end); b = A(end, 1); c = A(1, end); d = A(end:-1:1); e = A(:, [1 end]); f = A(end/2); g = A(min(end, 9)); h = A(A(1, end)); k = A(end', end.^1); m = A([1 end-1]);

r = [10 20 30]; c = r'; a = r([1; 2]); b = c([1 2]); d = r([1 2; 2 1]); e = r([]); f = c([]); g = r(zeros(1, 0)); h = c(zeros(1, 0)); s = 7; k = s([1 1; 1 1]); m = s([1; 1]); n = r(:);

A = [1 2; 3 4]; r = [5 6 7]; a = A(A > 1); b = r(r > 5); c = r(r > 9); d = A(A > 9); e = A([true false], :); f = r(true); g = r(false); h = A(logical([1 0 0 1])); s = 3; k = s(s > 5); m = r([true false]);

T = reshape(1:24, 2, 3, 4); a = T(:, :, 2); b = T(2, 3, 4); c = T(:, end); d = T(end, end, end); e = T(:, :); f = T(1, 1, :); g = T(17); h = T(:, 2, [1 3]); k = f([1 2]);

s = 'network'; a = s(1); b = s(end:-1:1); c = s([1; 2]); d = s(s ~= 'e'); s(1) = 'N'; t = s; t(end+1) = 's'; M = ['ab'; 'cd']; e = M(2, :); f = M(:)'; M(3, :) = 'ef';

x(3) = 1; y(2, 3) = 5; z = []; z(end+1) = 4; z(end+1) = 5; c = [1; 2]; c(4) = 9; s = 1; s(3) = 2; A = [1 2; 3 4]; A(3, 3) = 7; B = A; B(:, :, 2) = A; w(2, :) = [1 2 3]; v(:, 2) = [1 2 3]; u(:, :, 2) = [1 2; 3 4];

A = zeros(2, 3); A(:, 1) = [1 2]; A(2, :) = 7; A([1 6]) = [8; 9]; B = A; B(:) = 1:6; C = A; C(C > 7) = 0; D = A; D([], :) = zeros(0, 3); E = A; E(:, end+1) = [1; 2]; F = A; F(:, [2 1]) = F(:, [1 2]); G = 1:3; G([1 1]) = [5 6];

for i = 1:3, for j = 1:4, M(i, j) = i*j; end, end
for k = 1:40, R(k, :) = [k, k^2]; C(:, k) = [k; -k]; v(2*k) = k; end

x = 1:6; x(2) = []; y = (1:4)'; y([1 end]) = []; A = magic_square; A(2, :) = []; B = magic_square; B(:, [1 3]) = []; z = 1:5; z(z > 2) = []; w = 1:3; w([]) = []; s = 'abc'; s(2) = ''; e = 5; e(1) = []; F = magic_square; F(:, :) = [];

a = [1 2 3]; b = a; b(1) = 9; c = a; a(2) = 7; d = a'; a(3) = 0; e = reshape(a, 3, 1); e(1) = 5; f = +a; f(1) = 8; g = [a]; g(2) = 1; h = double(a); h(1) = 4;

x = []; for k = 1:5, x(end+1) = k; kept{k} = x; y = x; end
x(6) = 6; y(6) = -6; x(1) = 0;

m(2) = true; n = false(1, 3); n(2) = true; t(2) = 'a'; u(2) = uint8(3); z = zeros(1, 2); z(1) = true; z(2) = 'a'; w = uint8([1 2]); w(1) = 300;

c = {1, 'two', [3 4]}; a = c{2}; b = c(2); d = c{3}(2); e = c{end}(end); f = c([1 3]); g = [c{[1 3]}]; h = {c{:}}; [p, q] = c{1:2}; k = numel(c); m = c(:); n = horzcat(c{1:2:3}); r = c([]); i = [1 3]; s = [c{i}]; t = cat(2, c{i}); i = 2; u = upper(c{i(1)});

c = cell(2, 2); c{1, 2} = 5; c{3, 1} = 'x'; d{3} = 1; d{2}(3) = 7; e = d; e{2}(1) = 4; f = {1, 2, 3}; f(2) = []; g = {1, 2}; g(2) = {'b'}; g{1} = []; h{2}.x = 1; k = {1, 2}; k(:) = {[1 2]}; k{1}(1) = 0; m = []; m{2} = 1; n{1}{2} = 3;

s.a = 1; s.b.c = [1 2]; s.b.c(3) = 5; t = s; t.b.c(1) = 0; t.a = 2; n = 'a'; u = s.(n); s.(['x' n]) = 3; s.d{2} = 1; s.class = 4; v = s.class; s.lambda = 1; w = s.b.c(end); s.b.c(2) = [];

p = [1 2]; s.p = p; p(1) = 9; q = s.p; s.p(2) = 7; c = {p}; p(2) = 0; r = c{1}; r(1) = 3; z = struct('p', p); p(1) = 5;

s(2).a = 1; s(1).b = 'x'; s(3).a = [1 2]; n = numel(s); v = [s.a]; t = s(2); t.a = 5; s(3).a(2) = 7; u = s; u(1) = []; w = {s.a}; s(end+1) = t; e = s(end).a;

one.x = 1; many = repmat(one, 1, 3); many(2).x = 5; both = [one, one]; both(1).x = 2; made = struct('x', {1, 2}, 'y', 0);

[m(1), k(2)] = max([3 9 2]); [~, i] = min([3 1]); [s.a, c{2}] = size(ones(2, 3)); [q] = max([1 2]); [a b] = deal(1, 2); [a, b] = deal(b, a);

x = [5 6 7 8]; y = x'; A = [1 2 3; 4 5 6]; one = 9; k = 2;
a = x(k:k + 1); b = y(k:end); c = A(:, k:3); d = A(k:k, 1:2); e = A(2:5); f = one(1:1); g = x(1:2:3);
x(1:2) = [0 1]; y(2:3) = [0 1]; A(:, 2:3) = A(:, 1:2); A(1, 1:2) = [7; 8]; y(3:4) = 3; x(4:5) = 1;
B = zeros(2, 2); B(3, 1:2) = [1 2]; B(2:3, 3) = [3; 4]; B(4, :) = 5; z = [1 2]; z(3) = true; z(2:3) = z(1:2);

E = []; E(:, :) = 7; s = struct('rows', [], 'n', 0); t = s; s.rows(2, :) = [1 2]; s.n(2) = 1; u = s; s.rows(1) = 4;

m = false(1, 3); m(2) = true; m(4) = true; m(2, :) = true; m(1, 1:2) = false;
