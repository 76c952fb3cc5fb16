x = [1 2]; for k = 1:4, y = x; x = [x k]; x(1) = k; z{k} = x; s(k).x = x; end

x = [1 2]; kept = x; f = @() x; for k = 1:400, x = [x, k]; end; y = f(); clear f; w = x; x(3) = 0;

A = []; B = []; for k = 1:5, A = [A; k, -k]; B = [B, [k; 2*k], [0; 1]]; C = A; A(1) = k; end

x = [1 2]; for k = 1:3, x = [x, x]; end; c = [1; 2]; for k = 1:3, c = [c; k; c(1:2)]; end

x = [1 2]; for k = 1:2, x = [x, true, int8(k)]; end; t = 'a'; for k = 1:2, t = [t, 97 + k]; end

x = [1 2]; c = {}; for k = 1:3, x = [x, []]; x = [x, c{:}]; c = [c, {k}]; end

x = [1 2]; for k = 1:2, x = [x, k; x, 0]; x = x(1, :); end

x = [1 2]; n = 0; for k = 1:3, try, x = [x, [1; 2]]; catch, n = n + 1; end, end

s(2).a = [1 2]; for k = 1:2, b = s(2).a; s(2).a(1) = 5*k; c{k} = b; end; d = s(2).a; d(2) = 0;

s(1).a = [1 2]; for k = 1:2, b = s(1).a; s.a(1) = 5*k; end

s(2).best.x = [1 2]; for k = 1:2, top = s(2).best; s(2).best.x = k; s(1).best = s(2).best; s(1).best.x(2) = 7; end

c = [1; 2]; for k = 1:2, r = c'; c(1) = 5*k; u = (2*c)'; u(2) = 0; v = c' + r; end

for k = 1:2, A = [1 2; 3 -0]; B = 1./A; A(1) = A(1) + k; end

A = zeros(2); for k = 1:4, A(k, :) = [k 1]; A(k, 2) = A(k) + A(k, 2); r = A(k, :); r(1) = 0; end; for k = 1:4, A(:, k) = A(:, 1) + k; end

x = [1 2]; x(3) = 3; x(2, 1) = 4; x(5) = 5; c = [1; 2]; c(3) = 3; c(3, 2) = 4; y = x(1:2); z = c(2:3); T = ones(2, 2, 2); T(7) = 0; t = T(2, 3); r = T(1, :); u = T(:, 4);

x = [1 2 3]; n = 0; for k = [0 -1 1.5 NaN Inf 4], try, y = x(k); catch, n = n + 1; end, try, y = x(1, k); catch, n = n + 1; end, try, y = x(k, :); catch, n = n + 1; end, end

W = ones(2, 3); p = ones(2, 1); try, y = W*p; catch, y = 0; end; a = sum(-0); b = mean([1 2 4]); c = max([1 NaN 5], 2); d = min(NaN, 1);

s = []; c = {}; for k = 1:4, t.a = [k 1]; s = [s t]; u = s; s(1).a(2) = k; c = [c; {k, t}]; d = c; c{1} = -k; end; c = [c, c];

c = {1}; for k = 1:3, c = [c, c]; c = [c, k]; c{2} = k; end; s.a = 1; for k = 1:2, s = [s; s]; s(1).a = k; end

h.x = [1 2]; h.in.y = []; for k = 1:4, g = h; b = h.x; h.x = [h.x; k 0]; h.in.y = [h.in.y, k]; h.x(1) = k; all{k} = h; end
