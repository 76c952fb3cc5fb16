x = [-2.5 -0.5 0 0.5 1.5 2.5]; a = round(x); b = fix(x); c = floor(x); d = ceil(x); e = sign(x); f = abs(x); g = round(2.5); h = round(-0.49999999999999994); k = floor(-0.5); m = sign(NaN); n = floor(Inf); p = abs(true);

x = [0.1 0.7]; a = [sin(x) cos(x) tan(x) cot(x) sec(x) csc(x) asin(x) acos(x) atan(x)]; b = [sinh(x) cosh(x) tanh(x) sech(x) coth(x) asinh(x) acosh(1 + x) atanh(x)]; c = [exp(x) expm1(x) log(x) log2(x) log10(x) log1p(x) sqrt(x) erf(x) erfc(x) gamma(x) sinc(x)]; d = [log(0) exp(1000) real(2) imag(2) conj(2)];

d = [0 30 90 135 180 -270 400]; a = sind(d); b = cosd(d); c = tand([0 45 60]); e = [asind(0.5) acosd(0.5) atand(1) deg2rad(90) rad2deg(1) atan2(1, -1) hypot(3, 4)]; f = atan2([1 -1], [0 0]); g = factorial([0 5 12]);

a = mod([-5 5 5.5], 3); b = rem([-5 5 5.5], 3); c = mod(5, -3); d = mod(0.3, 0.1); e = rem(5, 0); f = mod([1 2], 0); g = mod(-1, 3); h = mod(uint8(7), 4); k = xor([1 0 1], [1 1 0]); m = and(1, 0); n = or(0, 1); p = not(2);

x = [1 NaN Inf]; a = isnan(x); b = isinf(x); c = isfinite(x); d = [eps eps(10) realmax realmin]; e = [plus(1, 2) minus(1, 2) times(2, 3) rdivide(1, 2) power(2, 3) mtimes(2, 2)];

a = zeros(2); b = ones(2, 3); c = zeros([1 2]); d = ones(2, 1, 2); e = zeros(0, 3); f = zeros(-1, 2); g = eye(2); h = eye(2, 3); k = true(1, 2); m = false(2); n = NaN(1, 2); p = Inf(2, 1); q = zeros(size(b)); r = zeros(1, 2, 'uint8'); s = ones; t = cell(1, 2); u = cell(size(b)); v = cell([2 1]); w = zeros(2, 2, 1);

a = linspace(0, 1, 5); b = linspace(1, 2, 1); c = numel(linspace(0, 1)); d = logspace(0, 2, 3); [X, Y] = meshgrid(1:3, [5 6]); [U, V] = meshgrid(1:2); [P, Q] = ndgrid(1:3, [5 6]); R = meshgrid(1:2, 1:3); [E, F, G] = meshgrid(1:2, 1:3, 1:2);

A = ones(2, 3, 4); a = size(A); [r, c] = size(A); [p, q, s, t] = size(A); b = size(A, 3); d = size(A, 5); e = size(''); f = size('abc'); g = size({}); h = [length(A) numel(A) ndims(A) length([]) length(zeros(0, 3)) length('ab') numel({1, 2})]; k = [isempty([]) isempty('') isempty({}) isempty(0) isscalar(1) isvector(1:2) isrow(1:2) iscolumn(1:2) ismatrix(A)];

A = [1 2 3; 4 5 6]; a = reshape(A, 3, 2); b = reshape(A, [], 1); c = reshape(A, [1 6]); d = reshape(A, 1, [], 2); e = repmat(A, 2, 1); f = repmat([1 2], 2); g = repmat('ab', 1, 2); h = repmat(A, [1 1 2]); k = repmat({1}, 1, 2); m = permute(h, [3 1 2]); n = squeeze(h(1, 1, :)); p = transpose(A); q = full(A);

A = [1 2 3; 4 5 6]; a = flipud(A); b = fliplr(A); c = flip(1:3); d = rot90(A); e = circshift(A, 1); f = circshift(A, [0 1]); g = circshift(1:4, -1); h = diag([1 2]); k = diag(A); m = diag([1 2], 1); n = tril(A); p = triu(A, 1); q = kron([1 2], [1; 1]); r = fliplr('abc'); s = sub2ind(size(A), [1 2], [3 1]); [t, u] = ind2sub(size(A), [5 2]); v = cat(1, A, A); w = cat(3, A, A); x = vertcat([1 2], [3 4]);

A = [1 5 3; 4 2 6]; a = sum(A); b = sum(A, 2); c = sum([1 2 3]); d = sum([]); e = sum(zeros(0, 3)); f = sum(A > 2); g = prod(A); h = mean(A); k = mean(A, 2); m = sum(A, 3); n = median(A, 2); p = mode([1 2 2 3 3]); q = sum(zeros(1, 0)); r = prod([]); s = sum(ones(1, 1, 3)); t = mean(uint8([1 2])); u = sum('a');

A = [1 5 3; 4 2 6]; a = max(A); [b, c] = max(A, [], 2); [d, e] = min([3 1 1]); f = max(A, 3); g = max([]); [h, k] = max([NaN 2 NaN]); m = min(NaN, 1); n = max(max(A)); [p, q] = max([NaN NaN]); r = max(2, 3); s = min(uint8([3 4]), 3.6); t = max(1, NaN); u = max(A(:));

A = [1 5 3; 4 2 9]; a = std(A); b = std(A, 1); c = std(A, 0, 2); d = var([1 2 4]); e = std(5); f = cumsum(A); g = cumsum(A, 2); h = cumprod([1 2 3]); k = diff([1 4 9]); m = diff(A); n = diff([1 4 9], 2); p = diff(A, 1, 2); q = nnz(A > 2); r = trapz([1 2 4]); s = trapz([0 1 3], [1 2 4]); t = zscore(A'); u = diff(1);

A = [1 0; 2 0]; a = any(A); b = all(A); c = any(A, 2); d = all([]); e = any([]); f = all(A(:)); g = any([0 0 1]); h = all(zeros(0, 2));

x = [1 2 4 7]; y = [2 1 5 6]; a = corrcoef(x, y); b = corrcoef([x' y']); c = cov([x' y']); d = cov(x); e = corr(x', y'); [f, g] = corrcoef(x', y'); h = [norm(x) norm(x, 1) norm(x, Inf) norm([x; y]) norm([x; y], 'fro') norm([x; y], 1) norm([])]; k = dot(x, y'); m = cross([1 2 3], [0 1 5]); [n, p] = hist([1 2 2 3.3 9], 4); q = hist(x, [1 4 6]);

[a, b] = sort([3 1 NaN 1]); [c, d] = sort([1 3 NaN 3 -Inf], 'descend'); e = sort([3 1; 2 4]); f = sort([3 1; 2 4], 2, 'descend'); g = sort('cab'); [h, k] = sort({'b', 'a', 'C'}); m = sort([]); [n, p] = sortrows([2 1; 1 5; 2 0]); q = sortrows([2 1; 1 5; 2 0], -2); r = sortrows([2 1; 1 5; 2 0], [1 -2]);

A = [0 2; 3 0]; a = find(A); b = find([0 1 1]); [c, d] = find(A); [e, f, g] = find(A); h = find([0 0]); k = find(0); m = find([]); n = find([1 0 1 1], 2); p = find([1 0 1 1], 1, 'last'); q = find([0; 0]); r = find(zeros(2)); [s, t] = find([0 1 1]);

a = unique([3 1 3]); b = unique([3 1; 3 2]); c = unique([1 2; 1 2; 0 5], 'rows'); d = unique({'b', 'a', 'b'}); e = unique('hello'); f = unique([]); g = unique([NaN 1 NaN]); [h, k, m] = unique([5; 4; 5], 'first'); k = k(:); m = m(:); n = unique([3 1 3], 'stable');

a = setdiff(1:5, [2 4]); b = setdiff([1; 2; 3], [2; 5]); c = union([3 1], [2 3]); d = intersect([1 2 3], [3 1]); [e, f] = ismember([1 5; 2 2], [2 1]); g = ismember('a', {'a', 'b'}); h = ismember([1 2; 3 4], [3 4], 'rows'); k = setdiff({'a', 'b'}, {'a'}); m = ismember(3, []); n = setdiff(1:3, []); p = ismember('abc', 'cb');

A = [4 1; 1 3]; a = inv(A); b = pinv([1 2 3]); c = det(A); d = trace(A); e = rank([1 2; 2 4]); f = eig(A); g = svd(A); h = polyfit([0 1 2 3], [1 3 7 14], 2); k = polyval([1 0 -1], [1 2; 3 4]); m = conv([1 2], [1 3 1]); n = conv([1 2 3], [1 1], 'same'); p = filter([1 0.5], [1 -0.2], 1:4); q = filter(1, 2, [1 2; 3 4]);

x = [0 1 3 4 6]; y = [1 2 0 5 3]; w = [-1 0.5 2.2 6]; a = interp1(x, y, w(2:4)); b = interp1(x, y, w', 'linear', 'extrap'); c = interp1(x, y, w, 'nearest', 0); d = interp1(x, y, w(2:4), 'spline'); e = interp1(x, y, w(2:4), 'pchip'); f = spline(x, y, w); g = isnan(interp1(x, y, w));

a = sprintf('%d', 3); b = sprintf('%5.2f|%-6d|%+e|%g', pi, 42, 1234.5, 1e-5); c = sprintf('%d,', [1 2; 3 4]); d = sprintf('%s=%d\n', 'x', 1, 'yz', 2); e = sprintf('100%%\t\\'); f = sprintf('%f %f', Inf, NaN); g = sprintf('%s', 65); h = sprintf('%5s|%-5s|%.1s', 'ab', 'cd', 'ef'); k = sprintf('%x %o %03d %c', 255, 8, 7, 'z'); m = sprintf('[%s]', ''); n = sprintf('%d and ', 1, 2); p = sprintf('%*d', 4, 2); q = sprintf('% g', 2); r = sprintf('%d', true); s = sprintf('%i', -Inf); t = sprintf('no format');

a = num2str(3); b = num2str(pi); c = num2str(-1234.5678); d = num2str(1e-5); e = num2str([1 20 3]); f = num2str(pi, 8); g = num2str(2.5, '%6.3f'); h = num2str('text'); k = num2str([]); m = num2str([1 2; 30 4]); n = num2str(true); p = num2str(123456789); q = num2str(NaN); r = int2str(2.5); s = mat2str([1 2; 3 4.5]); t = mat2str([true false]); u = num2str(0.1 + 0.2); v = num2str(99999.5); w = mat2str(pi, 4);

a = strcat('a ', 'b'); b = strcat({'a', 'b'}, '_x'); c = strcmp('a', 'a'); d = strcmp({'a', 'b'}, 'b'); e = strcmp(1, 'a'); f = strcmpi('Ab', 'aB'); g = strncmp('abc', 'abd', 2); h = upper('aB'); k = lower({'A'}); m = strtrim('  a b '); n = deblank(' a '); p = strrep('a-b-c', '-', '+'); q = strfind('abab', 'ab'); r = strsplit('a,b', ','); s = strjoin({'a', 'b'}, ', '); t = blanks(2); u = newline;

a = char([72 105]); b = char('a', 'bcd'); c = char({'a', 'bc'}); d = strvcat('a', '', 'bc'); e = cellstr(['a '; 'bc']); f = str2double('1e3'); g = str2double({'1', 'x'}); h = str2num('[1 2; 3 4]'); k = dec2bin([5 2]); m = dec2bin(1, 4); n = bin2dec('101'); p = double('ab');

a = class(1); b = class('a'); c = class({}); d = class(true); e = class(single(1)); s.x = 1; f = class(s); g = class(@sin); h = [ischar('a') iscell({}) isstruct(s) islogical(1) isnumeric(true) isfloat(1) isreal(1) iscellstr({'a'}) isa(1, 'numeric') isa(1, 'char')]; k = logical([2 0]); m = int32(-2.5); n = uint16(7e4);

s.x = 1; t.x = 1; a = [isequal([1 2], [1 2]) isequal([1 2], [1; 2]) isequal('a', 97) isequal({1, 'a'}, {1, 'a'}) isequal(s, t) isequal(NaN, NaN) isequal(1, 1, 2) isequal([], '')];

s = struct('a', 1, 'b', 'x'); a = fieldnames(s); b = isfield(s, 'a'); c = isfield(s, {'b', 'z'}); d = rmfield(s, 'a'); e = getfield(s, 'b'); f = setfield(s, 'a', 2); g = struct2cell(s); h = isfield(3, 'a'); k = struct('c', {{1, 2}});

a = cellfun(@numel, {1, [1 2]}); b = cellfun(@(x) x*2, {1, [1 2]}, 'UniformOutput', false); c = cellfun('isempty', {[], 1}); d = arrayfun(@(x, y) x + y, [1 2; 3 4], [1 1; 2 2]); [e, f] = cellfun(@max, {[1 5], [7 2]}); g = bsxfun(@minus, [1 2; 3 4], [1 2]); h = feval('sum', [1 2]); k = cell2mat({[1 2], 3}); m = num2cell([1 2; 3 4]); n = arrayfun(@(x) x, []);

a = gcd([12 7], 18); b = lcm(4, 6); c = [bitand(12, 10) bitor(12, 10) bitxor(12, 10) bitget(5, 1:3)]; d = nchoosek(5, 2); e = nchoosek([4 5 6], 2); f = histc([1 2 2 3 5 9], 1:5); g = histc([1 2; 2 2], 1:2); h = accumarray([1; 3; 1], [5 6 7]); k = accumarray([1 2; 2 1; 1 2], 1); m = full(sparse([1 2], [3 1], 1, 2, 4)); n = range([1 5; 4 2]);

z = [1 2 4; 0 3 9; 5 1 2; 7 7 0]; [x, y] = meshgrid(1:3, 1:4); a = interp2(x, y, z, [1.5 2.2], [1.2 3.9]); b = interp2(1:3, 1:4, z, [1.5 2.2], [1.2; 3.9], 'spline'); c = gradient([1 4 9], 2); [d, e] = gradient(z); f = roots([1 -3 2]); g = cond([4 1; 1 3]); h = chol([4 1; 1 3]); k = expm([0 1; 0 0]); m = toeplitz([1 2], [1 5 6]); n = blkdiag(1, [2 3]);

a = findstr('ab', 'abab'); b = strmatch('a', {'ab', 'b', 'a'}); c = strmatch('a', {'ab', 'b', 'a'}, 'exact'); [d, e] = strtok(' one two'); f = regexp('a1b22', '\d+', 'match'); g = regexp('a,,b', ',', 'split'); h = regexp('abab', 'b'); k = sscanf('1 2.5 -3e2', '%f'); m = sscanf('1,2,3,4,5', '%d,', [2 Inf]); n = textscan('x 1 2.5 y 3 4', '%s %d %f'); p = textscan('A12', '%*c%d'); q = textscan('a b,1', '%s%f', 'Delimiter', ',');

f = fopen('written.txt', 'w'); fprintf(f, '%d %g\n', [1 2; 0.5 7]); fclose(f); f = fopen('written.txt'); a = fgetl(f); b = feof(f) ~= 0; c = fscanf(f, '%f'); fclose(f); f = fopen('missing.txt'); [d, e] = textread('written.txt', '%f %f'); g = exist('written.txt', 'file'); h = fullfile('a', 'b.txt'); dlmwrite('written.txt', [pi 2; 3 4], 'delimiter', ';', 'precision', 3); k = textread('written.txt', '%s'); csvwrite('written.txt', [1 2.5]); m = textread('written.txt', '%s');

a = mat2cell([1 2 3; 4 5 6], [1 1], [2 1]); b = mat2cell([1; 2; 3], [1 2]); c = peaks(3); [d, e, f] = peaks(4); [g, h, k] = fileparts('a/b.txt');

A = [1 5 3; 4 2 9]; a = cummax([1 3 2]); b = cummin(A, 2); c = conv2(A, [1 2; 3 4]); d = conv2(A, [1 2; 3 4], 'same'); [U, S, V] = svd(A); e = U*S*V'; U = abs(U); V = abs(V);

a = [eq(1, 1) ne(1, 1) lt(1, 2) le(2, 1) gt(2, 1) ge(1, 2)]; b = [ldivide(2, 1) uminus(1) mldivide(2, 1) mrdivide(1, 2) mpower(2, 3)]; c = ctranspose([1 2]); d = uint32(-1); e = flipdim([1 2], 2); f = [isstring('a') ischar(pwd) ischar(date)]; g = etime([2000 1 2 0 0 1.5], [2000 1 1 0 0 0]); h = size(clock); tic; k = toc >= 0 && cputime > 0;

warning('off'); warning('unseen'); warning('on');
try, try, error('a:b', 'inner'); catch first, rethrow(first); end
catch second, m = second.message; end
clear first second

a = magic(3); b = magic(4); c = magic(6); d = magic(10); e = magic(5); f = magic(8); g = magic(1);
p = perms([1 2 3]); r = nthroot([-27 8 10], 3); v = repelem([1 2], 2); w = repelem([1; 2], [1 3]);
m = repelem([1 2; 3 4], 1, 2); one = repelem(7, 2);

x = [4 1 9 NaN 7 3]; A = [1 8; 5 2; 3 3; 9 6];
p = prctile(x, [10 50 99]); q = quantile(A, [0.25 0.5]); r = prctile(A, 50, 2); c = prctile(x', [5 60]);
s = rescale(A); t = rescale(A, -1, 1); m = movmean([1 5 2 8 3 9], 3); n = movmean([A; A], 4);

u = uint8([200 100; 90 3]); s = sum(u); t = sum(u(:)); p = prod(u); c = isinteger(u);

a = regexprep('layer 12, unit 3', '(\d+)', '<$1>'); b = regexprep({'a b', 'c'}, '\s', '');
c = startsWith({'trainlm', 'learnp'}, 'train'); d = endsWith('a.mat', '.mat');
e = isspace('a b'); f = isletter('a1'); g = strncmpi('Tansig', 'tanh', 3);
h = datestr([2001 2 3 4 5 6], 'yyyy-mm-dd HH:MM');

a = cell2mat({true false}); b = cell2mat({'ab'; 'cd'}); c = cell2mat({uint8(1) uint8(2)}); d = cell2mat({[] 1});
e = num2cell([true false]); f = num2cell('ab'); g = num2cell(uint8([1 2; 3 4]), 1); h = cell2mat({});
k = num2str([1 -1 1]); m = num2str([-10 2; 3 4]);
