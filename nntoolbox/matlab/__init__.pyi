# The names that __init__.py serves at run time, for editors and type checkers.
from typing import Any

__all__: list[str]
_exported: Any

Cell = GLOBAL = Handle = Inf = MException = Matrix = NaN = Struct = abs = accumarray = _exported
acos = acosd = acosh = add_columns = add_rows = addpath = all = alpha = and_ = _exported
annotation = any = apply = area = array2table = arrayfun = asin = asind = asinh = _exported
assert_ = atan = atan2 = atand = atanh = autumn = axes = axis = bar = barh = beep = _exported
bi2de = bin2dec = bitand = bitget = bitor = bitset = bitshift = bitxor = blanks = _exported
blkdiag = bone = both = box = boxplot = braces = bsxfun = camlight = cast = cat = _exported
categorical = categories = caught = caxis = cd = ceil = cell = cell2mat = cell2struct = _exported
cell2table = celldisp = cellfun = cellstr = char = chi2cdf = chi2inv = chol = circshift = _exported
cla = clabel = class_ = clc = clear_globals = clf = clim = clock = close = colon = _exported
colorbar = colordef = colormap = columns = comet = commandwindow = cond = _exported
conform_argument = confusionmat = conj = contains = contour = contour3 = contourf = conv = _exported
conv2 = cool = copper = copy = corr = corr2 = corrcoef = cos = cosd = cosh = cot = coth = _exported
count_given = countcats = cov = cputime = cross = crossvalind = csc = ctranspose = _exported
cummax = cummin = cumprod = cumsum = cumtrapz = cvpartition = daspect = datacursormode = _exported
datasample = date = datenum = datestr = datetick = datevec = dbstop = de2bi = deal = _exported
deblank = dec2bin = deg2rad = delete = det = diag = diary = diff = dir = disp = display = _exported
doc = dot = double = drawnow = dummyvar = echo = eig = either = end = endsWith = eps = _exported
eq = erf = erfc = erfinv = error = errorbar = etime = exist = exp = expm = expm1 = _exported
export = exportgraphics = exppdf = exprnd = eye = ezplot = factorial = false = fclose = _exported
feof = feval = fgetl = fgets = field = field_step = fieldnames = fields = figure = _exported
fileparts = fileread = filesep = fill = fillmissing = filloutliers = filter = find = _exported
findobj = findstr = first = fix = flip = flipdim = fliplr = flipud = floor = fminbnd = _exported
fmincon = fminsearch = fminunc = fopen = format = fplot = fprintf = frewind = fscanf = _exported
full = fullfile = func2str = ga = gamma = gaoptimset = gathered = gca = gcd = gcf = gcp = _exported
ge = genFunction = genpath = gensim = get = getReport = getfield = gradient = gray = _exported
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
linspace = literal = load = load_variables = log = log10 = log1p = log2 = logical = _exported
loglog = lognpdf = logspace = lower = lsline = lsqnonlin = lt = mad = magic = mat2cell = _exported
mat2gray = mat2str = matches = material = matlabpool = matrix = max = maxk = mean = _exported
mean2 = median = mesh = meshc = meshgrid = meshz = message = min = mink = minus = mkdir = _exported
mldivide = mod = mode = more = movegui = movmean = movmedian = movstd = mpower = _exported
mrdivide = msgbox = mtimes = mustBeFinite = mustBeGreaterThan = mustBeInRange = _exported
mustBeInteger = mustBeLessThan = mustBeMember = mustBeNonempty = mustBeNonnegative = _exported
mustBeNumeric = mustBePositive = mustBeReal = mustBeText = mustBeTextScalar = _exported
mustBeVector = mvnpdf = mvnrnd = nan = nanmax = nanmean = nanmedian = nanmin = nanstd = _exported
nansum = nargchk = nchoosek = nctool = ndgrid = ndims = ne = newline = nftool = nnstart = _exported
nntool = nntraintool = nnz = nominal = nonzeros = norm = normalize = normcdf = norminv = _exported
normpdf = normrnd = not_ = now = nprtool = nthroot = ntstool = null = num2cell = num2str = _exported
numel = ode45 = odeset = onehotencode = ones = opengl = optimoptions = optimset = or_ = _exported
pack = pan = parpool = part = particleswarm = parula = patch = pathsep = pause = _exported
pbaspect = pca = pcolor = pdist = pdist2 = peaks = perms = permute = pi = pick_column = _exported
pick_element = pick_entry = pick_member = pick_range = pick_row = pie = pink = pinv = _exported
pkg = places = plot = plot3 = plotmatrix = plotpv = plotsom = plotv = plotvec = plotyy = _exported
plus = polar = polyfit = polyval = ported = power = prctile = print = prod = put = _exported
put_along = put_column = put_each = put_element = put_entry = put_row = pwd = quad = _exported
quantile = quiver = rad2deg = randint = randsample = range = rank = rdivide = readmatrix = _exported
readtable = real = realmax = realmin = rectangle = refline = refresh = regexp = regexpi = _exported
regexprep = regress = rehash = rem = remove = renamevars = repelem = replace = repmat = _exported
rescale = reshape = results = rethrow = rgb2gray = rmfield = rmmissing = rmpath = rms = _exported
roots = rot90 = rotate3d = round = roundn = saveas = savefig = sawtooth = scatter = _exported
scatter3 = sec = sech = semilogx = semilogy = set = setdiff = setfield = setxor = _exported
sgtitle = shading = shg = show = show_figures = sign = sin = sinc = sind = single = sinh = _exported
size = skewness = smooth = sort = sortrows = sound = span = sparse = spline = _exported
split_options = spring = sprintf = spy = sqrt = square = squareform = squeeze = sscanf = _exported
stairs = startsWith = statset = std = stem = stem3 = str2double = str2mat = str2num = _exported
strcat = strcmp = strcmpi = strfind = string = strjoin = strlength = strmatch = strncmp = _exported
strncmpi = strrep = strsplit = strtok = strtrim = struct = struct2cell = structfun = _exported
strvcat = sub2ind = subplot = subtitle = sum = summer = suptitle = surf = surfc = svd = _exported
table = table2array = table2cell = tan = tand = tanh = tcdf = test = text = textread = _exported
textscan = throw = throwAsCaller = tic = times = tinv = title = toc = toeplitz = trace = _exported
training = transpose = trapz = tril = triu = true = uint16 = uint32 = uint8 = uiwait = _exported
uminus = unidrnd = unifpdf = unifrnd = union = unique = unsupported = uplus = upper = _exported
validateattributes = var = vecnorm = ver = vertcat = view = waitbar = warning = _exported
waterfall = web = which = whitebg = width = winter = workspace = writecell = writematrix = _exported
writetable = xcorr = xlabel = xlim = xline = xor = xtickangle = xticklabels = xticks = _exported
ylabel = ylim = yline = ytickangle = yticklabels = yticks = yyaxis = zeros = zlabel = _exported
zlim = zoom = zscore = ztickangle = zticklabels = zticks = _exported
