# The names that __init__.py serves at run time, for editors and type checkers.
from typing import Any

__all__: list[str]
_exported: Any

Cell = GLOBAL = Handle = Inf = MException = Matrix = NaN = Struct = abs = accumarray = _exported
acos = acosd = acosh = addpath = all = alpha = and_ = annotation = any = apply = area = _exported
array2table = arrayfun = asin = asind = asinh = assert_ = atan = atan2 = atand = atanh = _exported
autumn = axes = axis = bar = barh = beep = bi2de = bin2dec = bitand = bitget = bitor = _exported
bitset = bitshift = bitxor = blanks = blkdiag = bone = both = box = boxplot = braces = _exported
bsxfun = camlight = cast = cat = categorical = categories = caught = caxis = cd = ceil = _exported
cell = cell2mat = cell2struct = cell2table = celldisp = cellfun = cellstr = char = _exported
chi2cdf = chi2inv = chol = circshift = cla = clabel = class_ = clc = clear_globals = clf = _exported
clim = clock = close = colon = colorbar = colordef = colormap = columns = comet = _exported
commandwindow = cond = conform_argument = confusionmat = conj = contains = contour = _exported
contour3 = contourf = conv = conv2 = cool = copper = copy = corr = corr2 = corrcoef = _exported
cos = cosd = cosh = cot = coth = count_given = countcats = cov = cputime = cross = _exported
crossvalind = csc = ctranspose = cummax = cummin = cumprod = cumsum = cumtrapz = _exported
cvpartition = daspect = datacursormode = datasample = date = datenum = datestr = _exported
datetick = datevec = dbstop = de2bi = deal = deblank = dec2bin = deg2rad = delete = det = _exported
diag = diary = diff = dir = disp = display = doc = dot = double = drawnow = dummyvar = _exported
echo = eig = either = end = endsWith = eps = eq = erf = erfc = erfinv = error = errorbar = _exported
etime = exist = exp = expm = expm1 = exportgraphics = exppdf = exprnd = eye = ezplot = _exported
factorial = false = fclose = feof = feval = fgetl = fgets = field = fieldnames = fields = _exported
figure = fileparts = fileread = filesep = fill = fillmissing = filloutliers = filter = _exported
find = findobj = findstr = first = fix = flip = flipdim = fliplr = flipud = floor = _exported
fminbnd = fmincon = fminsearch = fminunc = fopen = format = fplot = fprintf = frewind = _exported
fscanf = full = fullfile = func2str = ga = gamma = gaoptimset = gathered = gca = gcd = _exported
export = genFunction = _exported
gcf = gcp = ge = genpath = gensim = get = getReport = getfield = gradient = gray = _exported
graythresh = grid = griddata = groot = grp2idx = gscatter = gt = gtext = head = height = _exported
help = hidden = hist = histc = histogram = hold = holds = home = horzcat = hot = hsv = _exported
humps = hypot = im2bw = im2double = imag = image = imagesc = imbinarize = immse = imread = _exported
imresize = imshow = ind2sub = inf = input = int16 = int2str = int32 = int8 = integral = _exported
interp1 = interp2 = intersect = intmax = intmin = inv = iqr = isa = iscategorical = _exported
iscell = iscellstr = ischar = iscolumn = isdir = isempty = isequal = isfield = isfile = _exported
isfinite = isfloat = isfolder = ishandle = ishold = isinf = isinteger = isletter = _exported
islogical = ismatrix = ismember = ismissing = isnan = isnumeric = isoutlier = ispc = _exported
isreal = isrow = isscalar = isspace = isstr = isstring = isstruct = istable = isvector = _exported
item = items = ix = jet = keep_figures = kmeans = kron = kurtosis = lasterr = lastwarn = _exported
lcm = ldivide = le = legend = length = light = lighting = line = lines = linkaxes = _exported
linspace = load = load_variables = log = log10 = log1p = log2 = logical = loglog = _exported
lognpdf = logspace = lower = lsline = lsqnonlin = lt = mad = magic = mat2cell = mat2gray = _exported
mat2str = matches = material = matlabpool = matrix = max = maxk = mean = mean2 = median = _exported
mesh = meshc = meshgrid = meshz = message = min = mink = minus = mkdir = mldivide = mod = _exported
mode = more = movegui = movmean = movmedian = movstd = mpower = mrdivide = msgbox = _exported
mtimes = mustBeFinite = mustBeGreaterThan = mustBeInRange = mustBeInteger = _exported
mustBeLessThan = mustBeMember = mustBeNonempty = mustBeNonnegative = mustBeNumeric = _exported
mustBePositive = mustBeReal = mustBeText = mustBeTextScalar = mustBeVector = mvnpdf = _exported
mvnrnd = nan = nanmax = nanmean = nanmedian = nanmin = nanstd = nansum = nargchk = _exported
nchoosek = nctool = ndgrid = ndims = ne = newline = nftool = nnstart = nntool = _exported
nntraintool = nnz = nominal = nonzeros = norm = normalize = normcdf = norminv = normpdf = _exported
normrnd = not_ = now = nprtool = nthroot = ntstool = null = num2cell = num2str = numel = _exported
ode45 = odeset = onehotencode = ones = opengl = optimoptions = optimset = or_ = pack = _exported
pan = parpool = part = particleswarm = parula = patch = pathsep = pause = pbaspect = pca = _exported
pcolor = pdist = pdist2 = peaks = perms = permute = pi = pie = pink = pinv = pkg = _exported
places = plot = plot3 = plotmatrix = plotpv = plotsom = plotv = plotvec = plotyy = plus = _exported
polar = polyfit = polyval = ported = power = prctile = print = prod = put = put_each = _exported
pwd = quad = quantile = quiver = rad2deg = randint = randsample = range = rank = rdivide = _exported
readmatrix = readtable = real = realmax = realmin = rectangle = refline = refresh = _exported
regexp = regexpi = regexprep = regress = rehash = rem = remove = renamevars = repelem = _exported
replace = repmat = rescale = reshape = results = rethrow = rgb2gray = rmfield = _exported
rmmissing = rmpath = rms = roots = rot90 = rotate3d = round = roundn = saveas = savefig = _exported
sawtooth = scatter = scatter3 = sec = sech = semilogx = semilogy = set = setdiff = _exported
setfield = setxor = sgtitle = shading = shg = show = show_figures = sign = sin = sinc = _exported
sind = single = sinh = size = skewness = smooth = sort = sortrows = sound = span = _exported
sparse = spline = split_options = spring = sprintf = spy = sqrt = square = squareform = _exported
squeeze = sscanf = stairs = startsWith = statset = std = stem = stem3 = str2double = _exported
str2mat = str2num = strcat = strcmp = strcmpi = strfind = string = strjoin = strlength = _exported
strmatch = strncmp = strncmpi = strrep = strsplit = strtok = strtrim = struct = _exported
struct2cell = structfun = strvcat = sub2ind = subplot = subtitle = sum = summer = _exported
suptitle = surf = surfc = svd = table = table2array = table2cell = tan = tand = tanh = _exported
tcdf = test = text = textread = textscan = throw = throwAsCaller = tic = times = tinv = _exported
title = toc = toeplitz = trace = training = transpose = trapz = tril = triu = true = _exported
uint16 = uint32 = uint8 = uiwait = uminus = unidrnd = unifpdf = unifrnd = union = unique = _exported
unsupported = uplus = upper = validateattributes = var = vecnorm = ver = vertcat = view = _exported
waitbar = warning = waterfall = web = which = whitebg = width = winter = workspace = _exported
writecell = writematrix = writetable = xcorr = xlabel = xlim = xline = xor = xtickangle = _exported
xticklabels = xticks = ylabel = ylim = yline = ytickangle = yticklabels = yticks = _exported
yyaxis = zeros = zlabel = zlim = zoom = zscore = ztickangle = zticklabels = zticks = _exported
