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
get = getfield = gradient = gray = grid = gscatter = gt = gtext = height = help = hidden = _exported
hist = histc = histogram = hold = holds = home = horzcat = hot = hsv = hypot = im2bw = _exported
im2double = imag = image = imagesc = imread = imresize = imshow = ind2sub = Inf = inf = _exported
input = int16 = int2str = int32 = int8 = interp1 = interp2 = intersect = inv = isa = _exported
iscell = iscellstr = ischar = iscolumn = isempty = isequal = isfield = isfinite = _exported
isfloat = ishandle = ishold = isinf = isinteger = isletter = islogical = ismatrix = _exported
ismember = isnan = isnumeric = isreal = isrow = isscalar = isspace = isstr = isstring = _exported
isstruct = isvector = item = items = ix = jet = kron = lcm = ldivide = le = legend = _exported
length = light = lighting = line = lines = linkaxes = linspace = load_variables = log = _exported
log10 = log1p = log2 = logical = loglog = logspace = lower = lsline = lt = magic = _exported
mat2cell = mat2str = matches = material = matrix = max = mean = mean2 = median = mesh = _exported
meshc = meshgrid = meshz = message = min = minus = mkdir = mldivide = mod = mode = more = _exported
movegui = movmean = mpower = mrdivide = msgbox = mtimes = NaN = nan = nanmax = nanmean = _exported
nanmin = nansum = nargchk = nchoosek = ndgrid = ndims = ne = newline = nntraintool = nnz = _exported
norm = normalize = normrnd = not_ = now = nthroot = num2cell = num2str = numel = ones = _exported
opengl = or_ = pack = pan = parula = patch = pause = pbaspect = pcolor = peaks = perms = _exported
permute = pie = pink = pinv = pkg = plot = plot3 = ploterrcorr = plotinerrcorr = plotpv = _exported
plotresponse = plotsom = plotsomnc = plotsomplanes = plotv = plotvec = plotyy = plus = _exported
polar = polyfit = polyval = power = prctile = print = prod = put = pwd = quantile = _exported
quiver = rad2deg = randint = range = rank = rdivide = readmatrix = readtable = real = _exported
realmax = realmin = rectangle = refline = refresh = regexp = regexprep = regress = _exported
rehash = rem = remove = renamevars = repelem = repmat = rescale = reshape = results = _exported
rethrow = rgb2gray = rmfield = rms = roots = rot90 = rotate3d = round = saveas = savefig = _exported
sawtooth = scatter = scatter3 = sec = sech = semilogx = semilogy = set = setdiff = _exported
setfield = sgtitle = shading = shg = show = show_figures = sign = sin = sinc = sind = _exported
single = sinh = size = sort = sortrows = sound = span = sparse = spline = spring = _exported
sprintf = spy = sqrt = square = squeeze = sscanf = stairs = startsWith = std = stem = _exported
stem3 = str2double = str2mat = str2num = strcat = strcmp = strcmpi = strfind = string = _exported
strjoin = strmatch = strncmp = strncmpi = strrep = strsplit = strtok = strtrim = struct = _exported
struct2cell = strvcat = sub2ind = subplot = sum = summer = suptitle = surf = surfc = svd = _exported
table = table2array = table2cell = tan = tand = tanh = text = textread = textscan = tic = _exported
times = title = toc = toeplitz = trace = transpose = trapz = tril = triu = true = uint16 = _exported
uint32 = uint8 = uiwait = uminus = unidrnd = unifrnd = union = unique = upper = var = _exported
vertcat = view = waitbar = warning = waterfall = web = whitebg = width = winter = _exported
workspace = xlabel = xlim = xline = xlswrite = xor = xtickangle = xticklabels = xticks = _exported
ylabel = ylim = yline = ytickangle = yticklabels = yticks = yyaxis = zeros = zlabel = _exported
zlim = zoom = zscore = ztickangle = zticklabels = zticks = _exported
