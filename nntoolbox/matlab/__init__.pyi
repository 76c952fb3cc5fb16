# The names that __init__.py serves at run time, for editors and type checkers.
from typing import Any

__all__: list[str]
_exported: Any

abs = accumarray = acos = acosd = acosh = all = alpha = and_ = annotation = any = area = _exported
array2table = arrayfun = asin = asind = asinh = assert_ = atan = atan2 = atand = atanh = _exported
autumn = axes = axis = bar = barh = beep = bi2de = bin2dec = bitand = bitget = bitor = _exported
bitxor = blanks = blkdiag = bone = box = braces = bsxfun = camlight = cat = caught = _exported
caxis = ceil = cell = cell2mat = celldisp = cellfun = cellstr = char = chol = circshift = _exported
cla = clabel = class_ = clc = clf = clock = close = colon = colorbar = colordef = _exported
colormap = columns = comet = commandwindow = cond = confusionmat = conj = contains = _exported
contour = contour3 = contourf = conv = conv2 = cool = copper = copy = corr = corr2 = _exported
corrcoef = cos = cosd = cosh = cot = coth = count_given = cov = cputime = cross = csc = _exported
ctranspose = cummax = cummin = cumprod = cumsum = daspect = datacursormode = date = _exported
datestr = datetick = dbstop = de2bi = deal = deblank = dec2bin = deg2rad = delete = det = _exported
diag = diary = diff = dir = disp = display = doc = dot = double = drawnow = echo = eig = _exported
end = endsWith = eps = eq = erf = erfc = error = errorbar = etime = exist = exp = expm = _exported
expm1 = eye = ezplot = factorial = false = fclose = feof = feval = fgetl = fgets = _exported
fieldnames = fields = figure = fileparts = fileread = filesep = fill = filter = find = _exported
findobj = findstr = fix = flip = flipdim = fliplr = flipud = floor = fopen = format = _exported
fplot = fprintf = frewind = fscanf = full = fullfile = gamma = gca = gcd = gcf = ge = _exported
get = getfield = gradient = gray = grid = griddata = gscatter = gt = gtext = height = _exported
help = hidden = hist = histc = histogram = hold = holds = home = horzcat = hot = hsv = _exported
hypot = im2bw = im2double = imag = image = imagesc = imread = imresize = imshow = _exported
ind2sub = Inf = inf = input = int16 = int2str = int32 = int8 = interp1 = interp2 = _exported
intersect = inv = isa = iscell = iscellstr = ischar = iscolumn = isempty = isequal = _exported
isfield = isfinite = isfloat = ishandle = ishold = isinf = isinteger = isletter = _exported
islogical = ismatrix = ismember = isnan = isnumeric = isreal = isrow = isscalar = _exported
isspace = isstr = isstring = isstruct = isvector = item = items = ix = jet = kron = lcm = _exported
ldivide = le = legend = length = light = lighting = line = lines = linkaxes = linspace = _exported
load = load_variables = log = log10 = log1p = log2 = logical = loglog = logspace = lower = _exported
lsline = lt = magic = mat2cell = mat2str = matches = material = matrix = max = mean = _exported
mean2 = median = mesh = meshc = meshgrid = meshz = message = min = minus = mkdir = _exported
mldivide = mod = mode = more = movegui = movmean = mpower = mrdivide = msgbox = mtimes = _exported
NaN = nan = nanmax = nanmean = nanmin = nansum = nargchk = nchoosek = ndgrid = ndims = _exported
ne = newline = nntraintool = nnz = norm = normalize = normrnd = not_ = now = nthroot = _exported
num2cell = num2str = numel = ones = opengl = or_ = pack = pan = parula = patch = pause = _exported
pbaspect = pcolor = peaks = perms = permute = pie = pink = pinv = pkg = plot = plot3 = _exported
ploterrcorr = plotinerrcorr = plotpv = plotresponse = plotsom = plotsomnc = _exported
plotsomplanes = plotv = plotvec = plotyy = plus = polar = polyfit = polyval = power = _exported
prctile = print = prod = put = pwd = quantile = quiver = rad2deg = randint = range = _exported
rank = rdivide = readmatrix = readtable = real = realmax = realmin = rectangle = refline = _exported
refresh = regexp = regexprep = regress = rehash = rem = remove = renamevars = repelem = _exported
repmat = rescale = reshape = results = rethrow = rgb2gray = rmfield = rms = roots = _exported
rot90 = rotate3d = round = roundn = saveas = savefig = sawtooth = scatter = scatter3 = _exported
sec = sech = semilogx = semilogy = set = setdiff = setfield = sgtitle = shading = shg = _exported
show = show_figures = sign = sin = sinc = sind = single = sinh = size = sort = sortrows = _exported
sound = span = sparse = spline = spring = sprintf = spy = sqrt = square = squeeze = _exported
sscanf = stairs = startsWith = std = stem = stem3 = str2double = str2mat = str2num = _exported
strcat = strcmp = strcmpi = strfind = string = strjoin = strmatch = strncmp = strncmpi = _exported
strrep = strsplit = strtok = strtrim = struct = struct2cell = strvcat = sub2ind = _exported
subplot = sum = summer = suptitle = surf = surfc = svd = table = table2array = _exported
table2cell = tan = tand = tanh = text = textread = textscan = tic = times = title = toc = _exported
toeplitz = trace = transpose = trapz = tril = triu = true = uint16 = uint32 = uint8 = _exported
uiwait = uminus = unidrnd = unifrnd = union = unique = upper = var = ver = vertcat = _exported
view = waitbar = warning = waterfall = web = which = whitebg = width = winter = _exported
workspace = xlabel = xlim = xline = xor = xtickangle = xticklabels = xticks = ylabel = _exported
ylim = yline = ytickangle = yticklabels = yticks = yyaxis = zeros = zlabel = zlim = zoom = _exported
zscore = ztickangle = zticklabels = zticks = _exported
