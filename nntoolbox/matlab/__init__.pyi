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
exportgraphics = exppdf = exprnd = eye = ezplot = factorial = false = fclose = feof = _exported
feval = fgetl = fgets = field = field_step = fieldnames = fields = figure = fileparts = _exported
fileread = filesep = fill = fillmissing = filloutliers = filter = find = findobj = _exported
findstr = first = fix = flip = flipdim = fliplr = flipud = floor = fminbnd = fmincon = _exported
fminsearch = fminunc = fopen = format = fplot = fprintf = frewind = fscanf = full = _exported
fullfile = func2str = ga = gamma = gaoptimset = gathered = gca = gcd = gcf = gcp = ge = _exported
genpath = gensim = get = getReport = getfield = gradient = gray = graythresh = grid = _exported
griddata = groot = grp2idx = gscatter = gt = gtext = head = height = help = hidden = _exported
hist = histc = histogram = hold = holds = home = horzcat = hot = hsv = humps = hypot = _exported
im2bw = im2double = imag = image = imagesc = imbinarize = immse = imread = imresize = _exported
imshow = ind2sub = inf = input = int16 = int2str = int32 = int8 = integral = interp1 = _exported
interp2 = intersect = intmax = intmin = inv = iqr = isa = iscategorical = iscell = _exported
iscellstr = ischar = iscolumn = isdir = isempty = isequal = isfield = isfile = isfinite = _exported
isfloat = isfolder = ishandle = ishold = isinf = isinteger = isletter = islogical = _exported
ismatrix = ismember = ismissing = isnan = isnumeric = isoutlier = ispc = isreal = isrow = _exported
isscalar = isspace = isstr = isstring = isstruct = istable = isvector = item = items = _exported
ix = jet = keep_figures = kmeans = kron = kurtosis = lasterr = lastwarn = lcm = ldivide = _exported
le = legend = length = light = lighting = line = lines = linkaxes = linspace = literal = _exported
load = load_variables = log = log10 = log1p = log2 = logical = loglog = lognpdf = _exported
logspace = lower = lsline = lsqnonlin = lt = mad = magic = mat2cell = mat2gray = mat2str = _exported
matches = material = matlabpool = matrix = max = maxk = mean = mean2 = median = mesh = _exported
meshc = meshgrid = meshz = message = min = mink = minus = mkdir = mldivide = mod = mode = _exported
more = movegui = movmean = movmedian = movstd = mpower = mrdivide = msgbox = mtimes = _exported
mustBeFinite = mustBeGreaterThan = mustBeInRange = mustBeInteger = mustBeLessThan = _exported
mustBeMember = mustBeNonempty = mustBeNonnegative = mustBeNumeric = mustBePositive = _exported
mustBeReal = mustBeText = mustBeTextScalar = mustBeVector = mvnpdf = mvnrnd = nan = _exported
nanmax = nanmean = nanmedian = nanmin = nanstd = nansum = nargchk = nchoosek = nctool = _exported
ndgrid = ndims = ne = newline = nftool = nnstart = nntool = nntraintool = nnz = nominal = _exported
nonzeros = norm = normalize = normcdf = norminv = normpdf = normrnd = not_ = now = _exported
nprtool = nthroot = ntstool = null = num2cell = num2str = numel = ode45 = odeset = _exported
onehotencode = ones = opengl = optimoptions = optimset = or_ = pack = pan = parpool = _exported
part = particleswarm = parula = patch = pathsep = pause = pbaspect = pca = pcolor = _exported
pdist = pdist2 = peaks = perms = permute = pi = pick_column = pick_element = pick_entry = _exported
pick_member = pick_range = pick_row = pie = pink = pinv = pkg = places = plot = plot3 = _exported
plotmatrix = plotpv = plotsom = plotv = plotvec = plotyy = plus = polar = polyfit = _exported
polyval = ported = power = prctile = print = prod = put = put_along = put_column = _exported
put_each = put_element = put_entry = put_row = pwd = quad = quantile = quiver = rad2deg = _exported
randint = randsample = range = rank = rdivide = readmatrix = readtable = real = realmax = _exported
realmin = rectangle = refline = refresh = regexp = regexpi = regexprep = regress = _exported
rehash = rem = remove = renamevars = repelem = replace = repmat = rescale = reshape = _exported
results = rethrow = rgb2gray = rmfield = rmmissing = rmpath = rms = roots = rot90 = _exported
rotate3d = round = roundn = saveas = savefig = sawtooth = scatter = scatter3 = sec = _exported
sech = semilogx = semilogy = set = setdiff = setfield = setxor = sgtitle = shading = shg = _exported
show = show_figures = sign = sin = sinc = sind = single = sinh = size = skewness = _exported
smooth = sort = sortrows = sound = span = sparse = spline = split_options = spring = _exported
sprintf = spy = sqrt = square = squareform = squeeze = sscanf = stairs = startsWith = _exported
statset = std = stem = stem3 = str2double = str2mat = str2num = strcat = strcmp = _exported
strcmpi = strfind = string = strjoin = strlength = strmatch = strncmp = strncmpi = _exported
strrep = strsplit = strtok = strtrim = struct = struct2cell = structfun = strvcat = _exported
sub2ind = subplot = subtitle = sum = summer = suptitle = surf = surfc = svd = table = _exported
table2array = table2cell = tan = tand = tanh = tcdf = test = text = textread = textscan = _exported
throw = throwAsCaller = tic = times = tinv = title = toc = toeplitz = trace = training = _exported
transpose = trapz = tril = triu = true = uint16 = uint32 = uint8 = uiwait = uminus = _exported
unidrnd = unifpdf = unifrnd = union = unique = unsupported = uplus = upper = _exported
validateattributes = var = vecnorm = ver = vertcat = view = waitbar = warning = _exported
waterfall = web = which = whitebg = width = winter = workspace = writecell = writematrix = _exported
writetable = xcorr = xlabel = xlim = xline = xor = xtickangle = xticklabels = xticks = _exported
ylabel = ylim = yline = ytickangle = yticklabels = yticks = yyaxis = zeros = zlabel = _exported
zlim = zoom = zscore = ztickangle = zticklabels = zticks = _exported
