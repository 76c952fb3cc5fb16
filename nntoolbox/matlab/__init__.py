"""MATLAB's built-in functions and operators, for ported scripts and for porting by hand.

Values are plain numpy arrays, Python numbers and strings, `cell` and `struct`. The names are
MATLAB's, so `max`, `sum`, `round` and a few more hide Python's own in a file that imports them.

Examples
--------
>>> from nntoolbox.matlab import max, reshape
>>> [top, row] = max(reshape([1, 9, 4, 2], 2, 2))
>>> top, row
(array([[9., 4.]]), array([[2., 1.]]))
"""

# Importing a module enters its functions in RECORDS. The names are packed, to be read as a list.
# ruff: noqa: F401, I001
# fmt: off
from nntoolbox.language.cells import cell as Cell, copy
from nntoolbox.language.structs import struct as Struct
from nntoolbox.matlab.algebra import (
    blkdiag, chol, cond, cross, det, dot, eig, expm, inv, kron, norm, null, pinv, rank, svd,
    toeplitz, trace, vecnorm,
)
from nntoolbox.matlab.assignment import (
    braces, field_step, ix, part, places, put, put_column, put_each, put_element, put_entry,
    put_row, remove,
)
from nntoolbox.matlab.attributes import validateattributes
from nntoolbox.matlab.bits import (
    bi2de, bitand, bitget, bitor, bitset, bitshift, bitxor, de2bi, gcd, lcm,
)
from nntoolbox.matlab.calling import (
    GLOBAL, Handle, apply, arrayfun, bsxfun, cellfun, clear_globals, count_given, deal, feval,
    func2str, gathered, ported, results, structfun,
)
from nntoolbox.matlab.checks import (
    Matrix, conform_argument, mustBeFinite, mustBeGreaterThan, mustBeInRange, mustBeInteger,
    mustBeLessThan, mustBeMember, mustBeNonempty, mustBeNonnegative, mustBeNumeric, mustBePositive,
    mustBeReal, mustBeText, mustBeText as mustBeTextScalar, mustBeVector, split_options,
)
from nntoolbox.matlab.classes import (
    cast, double, int16, int32, int8, isa, iscell, iscellstr, ischar, isequal, isfloat, isinteger,
    islogical, isnumeric, isreal, ischar as isstr, isstring, isstruct, logical, single, uint16,
    uint32, uint8,
)
from nntoolbox.matlab.combinations import nchoosek, perms
from nntoolbox.matlab.console import celldisp, disp, display, format_ as format, show
from nntoolbox.matlab.contents import (
    end, field, fields, first, item, items, pick_column, pick_element, pick_entry, pick_member,
    pick_range, pick_row,
)
from nntoolbox.matlab.conversions import class_name as class_
from nntoolbox.matlab.correlation import corr, corr2, corrcoef, cov, regress
from nntoolbox.matlab.cumulative import (
    cummax, cummin, cumprod, cumsum, cumtrapz, diff, movmean, movmedian, movstd, smooth, trapz,
)
from nntoolbox.matlab.dates import clock, date, datenum, datestr, datevec, etime, now
from nntoolbox.matlab.distributions import (
    chi2cdf, chi2inv, exppdf, lognpdf, mvnpdf, normcdf, norminv, normpdf, tcdf, tinv, unifpdf,
)
from nntoolbox.matlab.elementwise import (
    abs_ as abs, ceil, real as conj, eps, erf, erfc, erfinv, exp, expm1, factorial, fix, floor,
    gamma, humps, imag, intmax, intmin, isfinite, isinf, isnan, log, log10, log1p, log2, mod,
    nthroot, real, realmax, realmin, rem, round_ as round, roundn, sawtooth, sign, sqrt, square,
)
from nntoolbox.matlab.environment import (
    cputime, help_ as doc, gcp, help_ as help, input_ as input, ispc, msgbox, gcp as parpool, pause,
    pi, tic, toc, waitbar,
)
from nntoolbox.matlab.errors import (
    new_exception as MException, assert_, caught, error, getReport, lasterr, lastwarn, message,
    nargchk, throw as rethrow, throw, throw as throwAsCaller, unsupported, warning,
)
from nntoolbox.matlab.exports import export, genFunction
from nntoolbox.matlab.files import (
    addpath, cd, dir_ as dir, exist, fclose, feof, fgetl, fgets, fileparts, fileread, filesep,
    fopen, fprintf, frewind, fullfile, genpath, isfolder as isdir, isfile, isfolder, load,
    load_variables, mkdir, pathsep, pwd, readmatrix, rmpath, workspace,
)
from nntoolbox.matlab.formatting import int2str, mat2str, num2str, sprintf
from nntoolbox.matlab.global_search import ga, particleswarm
from nntoolbox.matlab.graphics.annotations import annotation
from nntoolbox.matlab.graphics.bars import (
    area, bar, barh, boxplot, fill, hist, histogram, patch, pie, plotmatrix, rectangle,
)
from nntoolbox.matlab.graphics.charts import (
    plot as comet, errorbar, ezplot, fplot, gscatter, line, loglog, lsline, plot, plot3, plotpv,
    plotsom, plotv, plotvec, plotyy, polar, scatter, scatter3, semilogx, semilogy, spy, stairs,
    stem, stem3, xline, yline, yyaxis,
)
from nntoolbox.matlab.graphics.colormaps import (
    autumn, bone, colorbar, colormap, cool, copper, gray, hot, hsv, jet, lines, parula, pink,
    spring, summer, winter,
)
from nntoolbox.matlab.graphics.figures import (
    axes, cla, clf, close, drawnow, exportgraphics, figure, gca, gcf, hold, ishandle, ishold,
    print_ as print, saveas, savefig, drawnow as shg, show_figures, subplot,
)
from nntoolbox.matlab.graphics.labels import (
    axis, box, clim as caxis, clim, daspect, grid, legend, sgtitle, subtitle, sgtitle as suptitle,
    text, title, view, xlabel, xlim, xtickangle, xticklabels, xticks, ylabel, ylim, ytickangle,
    yticklabels, yticks, zlabel, zlim, ztickangle, zticklabels, zticks,
)
from nntoolbox.matlab.graphics.properties import delete, findobj, get, groot, set_ as set
from nntoolbox.matlab.graphics.shelf import keep_figures
from nntoolbox.matlab.graphics.surfaces import (
    alpha, clabel, contour, contour3, contourf, image, imagesc, imshow, mesh, meshc, mesh as meshz,
    pcolor, quiver, shading, surf, surfc, mesh as waterfall,
)
from nntoolbox.matlab.groups import (
    categorical, categories, confusionmat, countcats, dummyvar, grp2idx, iscategorical,
    categorical as nominal, onehotencode,
)
from nntoolbox.matlab.idle import (
    clc as beep, clc as camlight, clc, clc as colordef, clc as commandwindow, clc as datacursormode,
    datetick, clc as dbstop, diary, clc as echo, gensim, gtext, clc as hidden, clc as home,
    clc as light, clc as lighting, linkaxes, clc as material, clc as matlabpool, clc as more,
    clc as movegui, nctool, nftool, nnstart, nntool, clc as nntraintool, nprtool, ntstool,
    clc as opengl, clc as pack, clc as pan, pbaspect, clc as pkg, refline, clc as refresh,
    clc as rehash, clc as rotate3d, clc as sound, clc as uiwait, clc as ver, clc as web,
    clc as which, clc as whitebg, clc as zoom,
)
from nntoolbox.matlab.integrating import integral, ode45, quad
from nntoolbox.matlab.interpolation import (
    gradient, griddata, interp1, interp2, polyfit, polyval, roots, spline,
)
from nntoolbox.matlab.joining import (
    add_columns, add_rows, cat, cell2mat, horzcat, literal, matrix, num2cell, vertcat,
)
from nntoolbox.matlab.local_search import fminbnd, fmincon, fminsearch, fminunc, lsqnonlin
from nntoolbox.matlab.making import (
    inf as Inf, nan as NaN, cell, eye, false, inf, linspace, logspace, magic, meshgrid, nan, ndgrid,
    ones, peaks, true, zeros,
)
from nntoolbox.matlab.matching import (
    contains, endsWith, findstr, startsWith, strcmp, strcmpi, strfind, strmatch, strncmp, strncmpi,
)
from nntoolbox.matlab.missing import fillmissing, filloutliers, ismissing, isoutlier, rmmissing
from nntoolbox.matlab.multivariate import kmeans, pca, pdist, pdist2, squareform
from nntoolbox.matlab.operators import (
    and_, both, colon, columns, transpose as ctranspose, either, eq, ge, gt, holds, ldivide, le, lt,
    matches, minus, mldivide, mpower, mrdivide, mtimes, ne, not_, or_, plus, power, rdivide, span,
    times, transpose, uminus, uplus, xor,
)
from nntoolbox.matlab.partitions import crossvalind, cvpartition, test, training
from nntoolbox.matlab.patterns import regexp, regexpi, regexprep
from nntoolbox.matlab.pictures import (
    graythresh, im2bw, im2double, imbinarize, immse, imread, imresize, mat2gray, rgb2gray,
)
from nntoolbox.matlab.problems import (
    optimset as gaoptimset, optimset as odeset, optimset as optimoptions, optimset,
    optimset as statset,
)
from nntoolbox.matlab.reductions import (
    all_ as all, any_ as any, max_ as max, mean, median, min_ as min, mode, max_ as nanmax, nanmean,
    nanmedian, min_ as nanmin, nanstd, nansum, nnz, prod, range_ as range, rms, std, sum_ as sum,
    var,
)
from nntoolbox.matlab.registry import RECORDS
from nntoolbox.matlab.sampling import (
    datasample, exprnd, mvnrnd, normrnd, randint, randsample, unidrnd, unifrnd,
)
from nntoolbox.matlab.scanning import fscanf, sscanf, textread, textscan
from nntoolbox.matlab.searching import (
    find, intersect, ismember, maxk, mink, nonzeros, setdiff, setxor, sort, sortrows, union, unique,
)
from nntoolbox.matlab.shapes import (
    circshift, diag, flip, flip as flipdim, fliplr, flipud, full, ind2sub, iscolumn, isempty,
    ismatrix, isrow, isscalar, isvector, length, mat2cell, ndims, numel, permute, repelem, repmat,
    reshape, rot90, size, squeeze, sub2ind, tril, triu,
)
from nntoolbox.matlab.signals import conv, conv2, filter_ as filter, xcorr
from nntoolbox.matlab.statistics import (
    iqr, kurtosis, mad, mean2, normalize, prctile, quantile, rescale, skewness, zscore,
)
from nntoolbox.matlab.storing import put_along
from nntoolbox.matlab.strings import (
    bin2dec, blanks, cellstr, char, deblank, dec2bin, isletter, isspace, lower, newline, replace,
    str2double, char as str2mat, str2num, strcat, string, strjoin, strlength, strrep, strsplit,
    strtok, strtrim, strvcat, upper,
)
from nntoolbox.matlab.structures import (
    cell2struct, fieldnames, getfield, isfield, rmfield, setfield, struct, struct2cell,
)
from nntoolbox.matlab.tables import (
    array2table, cell2table, head, height, istable, readtable, renamevars, table, table2array,
    table2cell, width,
)
from nntoolbox.matlab.tallies import accumarray, histc, sparse
from nntoolbox.matlab.trigonometry import (
    acos, acosd, acosh, asin, asind, asinh, atan, atan2, atand, atanh, cos, cosd, cosh, cot, coth,
    csc, deg2rad, hypot, rad2deg, sec, sech, sin, sinc, sind, sinh, tan, tand, tanh,
)
from nntoolbox.matlab.writing import writecell, writematrix, writetable
# fmt: on

__all__ = sorted(record.python_name for record in RECORDS.values())
