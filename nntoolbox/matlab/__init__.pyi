# The names that __init__.py serves at run time, for editors and type checkers.
from typing import Any

__all__: list[str]
_exported: Any

Cell = GLOBAL = Handle = Inf = MException = Matrix = NaN = Struct = abs = accumarray = _exported
acos = acosd = acosh = addpath = all = alpha = and_ = annotation = any = apply = area = _exported
array2table = arrayfun = asin = asind = asinh = assert_ = atan = atan2 = atand = atanh = _exported
autumn = axes = axis = bar = barh = beep = bi2de = bin2dec = bitand = bitget = bitor = _exported
bitxor = blanks = blkdiag = bone = both = box = braces = bsxfun = camlight = cast = cat = _exported
caught = caxis = cd = ceil = cell = cell2mat = cell2struct = celldisp = cellfun = _exported
cellstr = char = chol = circshift = cla = clabel = class_ = clc = clear_globals = clf = _exported
clock = close = colon = colorbar = colordef = colormap = columns = comet = commandwindow = _exported
cond = conform_argument = confusionmat = conj = contains = contour = contour3 = contourf = _exported
conv = conv2 = cool = copper = copy = corr = corr2 = corrcoef = cos = cosd = cosh = cot = _exported
coth = count_given = cov = cputime = cross = csc = ctranspose = cummax = cummin = _exported
cumprod = cumsum = daspect = datacursormode = date = datestr = datetick = dbstop = de2bi = _exported
deal = deblank = dec2bin = deg2rad = delete = det = diag = diary = diff = dir = disp = _exported
display = doc = dot = double = drawnow = echo = eig = either = end = endsWith = eps = eq = _exported
erf = erfc = error = errorbar = etime = exist = exp = expm = expm1 = eye = ezplot = _exported
factorial = false = fclose = feof = feval = fgetl = fgets = field = fieldnames = fields = _exported
figure = fileparts = fileread = filesep = fill = filter = find = findobj = findstr = _exported
first = fix = flip = flipdim = fliplr = flipud = floor = fopen = format = fplot = _exported
fprintf = frewind = fscanf = full = fullfile = func2str = gamma = gathered = gca = gcd = _exported
gcf = ge = genpath = get = getReport = getfield = gradient = gray = grid = griddata = _exported
gscatter = gt = gtext = height = help = hidden = hist = histc = histogram = hold = holds = _exported
home = horzcat = hot = hsv = hypot = im2bw = im2double = imag = image = imagesc = imread = _exported
imresize = imshow = ind2sub = inf = input = int16 = int2str = int32 = int8 = interp1 = _exported
interp2 = intersect = inv = isa = iscell = iscellstr = ischar = iscolumn = isdir = _exported
isempty = isequal = isfield = isfile = isfinite = isfloat = isfolder = ishandle = ishold = _exported
isinf = isinteger = isletter = islogical = ismatrix = ismember = isnan = isnumeric = _exported
isreal = isrow = isscalar = isspace = isstr = isstring = isstruct = isvector = item = _exported
items = ix = jet = kron = lasterr = lastwarn = lcm = ldivide = le = legend = length = _exported
light = lighting = line = lines = linkaxes = linspace = load = load_variables = log = _exported
log10 = log1p = log2 = logical = loglog = logspace = lower = lsline = lt = magic = _exported
mat2cell = mat2str = matches = material = matrix = max = mean = mean2 = median = mesh = _exported
meshc = meshgrid = meshz = message = min = minus = mkdir = mldivide = mod = mode = more = _exported
movegui = movmean = mpower = mrdivide = msgbox = mtimes = mustBeFinite = _exported
mustBeGreaterThan = mustBeInRange = mustBeInteger = mustBeLessThan = mustBeMember = _exported
mustBeNonempty = mustBeNonnegative = mustBeNumeric = mustBePositive = mustBeReal = _exported
mustBeText = mustBeTextScalar = mustBeVector = nan = nanmax = nanmean = nanmin = nansum = _exported
nargchk = nchoosek = ndgrid = ndims = ne = newline = nntraintool = nnz = norm = _exported
normalize = normrnd = not_ = now = nthroot = num2cell = num2str = numel = ones = opengl = _exported
or_ = pack = pan = part = parula = patch = pathsep = pause = pbaspect = pcolor = peaks = _exported
perms = permute = pi = pie = pink = pinv = pkg = places = plot = plot3 = ploterrcorr = _exported
plotinerrcorr = plotpv = plotresponse = plotsom = plotsomnc = plotsomplanes = plotv = _exported
plotvec = plotyy = plus = polar = polyfit = polyval = ported = power = prctile = print = _exported
prod = put = put_each = pwd = quantile = quiver = rad2deg = randint = range = rank = _exported
rdivide = readmatrix = readtable = real = realmax = realmin = rectangle = refline = _exported
refresh = regexp = regexprep = regress = rehash = rem = remove = renamevars = repelem = _exported
repmat = rescale = reshape = results = rethrow = rgb2gray = rmfield = rmpath = rms = _exported
roots = rot90 = rotate3d = round = roundn = saveas = savefig = sawtooth = scatter = _exported
scatter3 = sec = sech = semilogx = semilogy = set = setdiff = setfield = sgtitle = _exported
shading = shg = show = show_figures = sign = sin = sinc = sind = single = sinh = size = _exported
sort = sortrows = sound = span = sparse = spline = split_options = spring = sprintf = _exported
spy = sqrt = square = squeeze = sscanf = stairs = startsWith = std = stem = stem3 = _exported
str2double = str2mat = str2num = strcat = strcmp = strcmpi = strfind = string = strjoin = _exported
strmatch = strncmp = strncmpi = strrep = strsplit = strtok = strtrim = struct = _exported
struct2cell = structfun = strvcat = sub2ind = subplot = sum = summer = suptitle = surf = _exported
surfc = svd = table = table2array = table2cell = tan = tand = tanh = text = textread = _exported
textscan = throw = throwAsCaller = tic = times = title = toc = toeplitz = trace = _exported
transpose = trapz = tril = triu = true = uint16 = uint32 = uint8 = uiwait = uminus = _exported
unidrnd = unifrnd = union = unique = unsupported = uplus = upper = var = ver = vertcat = _exported
view = waitbar = warning = waterfall = web = which = whitebg = width = winter = _exported
workspace = xlabel = xlim = xline = xor = xtickangle = xticklabels = xticks = ylabel = _exported
ylim = yline = ytickangle = yticklabels = yticks = yyaxis = zeros = zlabel = zlim = zoom = _exported
zscore = ztickangle = zticklabels = zticks = _exported
