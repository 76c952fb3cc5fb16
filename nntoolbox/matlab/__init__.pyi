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
gcf = ge = genpath = gensim = get = getReport = getfield = gradient = gray = graythresh = _exported
grid = griddata = groot = grp2idx = gscatter = gt = gtext = head = height = help = _exported
hidden = hist = histc = histogram = hold = holds = home = horzcat = hot = hsv = humps = _exported
hypot = im2bw = im2double = imag = image = imagesc = imbinarize = immse = imread = _exported
imresize = imshow = ind2sub = inf = input = int16 = int2str = int32 = int8 = integral = _exported
interp1 = interp2 = intersect = intmax = intmin = inv = iqr = isa = iscategorical = _exported
iscell = iscellstr = ischar = iscolumn = isdir = isempty = isequal = isfield = isfile = _exported
isfinite = isfloat = isfolder = ishandle = ishold = isinf = isinteger = isletter = _exported
islogical = ismatrix = ismember = ismissing = isnan = isnumeric = isoutlier = isreal = _exported
isrow = isscalar = isspace = isstr = isstring = isstruct = istable = isvector = item = _exported
items = ix = jet = keep_figures = kmeans = kron = kurtosis = lasterr = lastwarn = lcm = _exported
ldivide = le = legend = length = light = lighting = line = lines = linkaxes = linspace = _exported
load = load_variables = log = log10 = log1p = log2 = logical = loglog = lognpdf = _exported
logspace = lower = lsline = lsqnonlin = lt = mad = magic = mat2cell = mat2gray = mat2str = _exported
matches = material = matrix = max = maxk = mean = mean2 = median = mesh = meshc = _exported
meshgrid = meshz = message = min = mink = minus = mkdir = mldivide = mod = mode = more = _exported
movegui = movmean = movmedian = movstd = mpower = mrdivide = msgbox = mtimes = _exported
mustBeFinite = mustBeGreaterThan = mustBeInRange = mustBeInteger = mustBeLessThan = _exported
mustBeMember = mustBeNonempty = mustBeNonnegative = mustBeNumeric = mustBePositive = _exported
mustBeReal = mustBeText = mustBeTextScalar = mustBeVector = mvnpdf = mvnrnd = nan = _exported
nanmax = nanmean = nanmedian = nanmin = nanstd = nansum = nargchk = nchoosek = nctool = _exported
ndgrid = ndims = ne = newline = nftool = nnstart = nntool = nntraintool = nnz = nonzeros = _exported
norm = normalize = normcdf = norminv = normpdf = normrnd = not_ = now = nprtool = _exported
nthroot = ntstool = null = num2cell = num2str = numel = ode45 = odeset = onehotencode = _exported
ones = opengl = optimoptions = optimset = or_ = pack = pan = part = particleswarm = _exported
parula = patch = pathsep = pause = pbaspect = pca = pcolor = pdist = pdist2 = peaks = _exported
perms = permute = pi = pie = pink = pinv = pkg = places = plot = plot3 = plotpv = _exported
plotsom = plotv = plotvec = plotyy = plus = polar = polyfit = polyval = ported = power = _exported
prctile = print = prod = put = put_each = pwd = quad = quantile = quiver = rad2deg = _exported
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
