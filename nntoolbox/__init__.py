"""The classic MATLAB Neural Network Toolbox in Python, under MATLAB's names."""

import importlib

from nntoolbox.comparison.compare import compare
from nntoolbox.comparison.importance import importance
from nntoolbox.comparison.intervals import prediction_interval
from nntoolbox.comparison.report import report
from nntoolbox.datasets.measured import (
    abalone_dataset,
    cancer_dataset,
    crab_dataset,
    glass_dataset,
    house_dataset,
    iris_dataset,
    wine_dataset,
)
from nntoolbox.datasets.toys import (
    maglev_dataset,
    prprob,
    simpleclass_dataset,
    simplecluster_dataset,
    simplefit_dataset,
    simplenar_dataset,
    simplenarx_dataset,
    simpleseries_dataset,
)
from nntoolbox.datatools.analysis import confusion, nncorr, regression, roc
from nntoolbox.datatools.arithmetic import (
    gadd,
    gdivide,
    gmultiply,
    gnegate,
    gsqrt,
    gsubtract,
    meanabs,
    meansqr,
    sumabs,
    sumsqr,
)
from nntoolbox.datatools.coding import combvec, ind2vec, minmax, vec2ind
from nntoolbox.datatools.error_surface import errsurf
from nntoolbox.datatools.examples import nngenc, nntwarn, setdemorandstream
from nntoolbox.datatools.nndata import (
    catelements,
    catsamples,
    catsignals,
    cattimesteps,
    cellmat,
    extendts,
    getelements,
    getsamples,
    getsignals,
    gettimesteps,
    nncell2mat,
    nndata,
    nnsize,
    numelements,
    numfinite,
    numnan,
    numsamples,
    numsignals,
    numtimesteps,
    setelements,
    setsamples,
    setsignals,
    settimesteps,
    tapdelay,
)
from nntoolbox.datatools.norms import normc, normr, pnormc, quant
from nntoolbox.datatools.old_scaling import (
    postmnmx,
    poststd,
    premnmx,
    prepca,
    prestd,
    tramnmx,
    trapca,
    trastd,
)
from nntoolbox.datatools.sequences import (
    cell2mat,
    con2seq,
    concur,
    fromnndata,
    num2cell,
    seq2con,
    tonndata,
)
from nntoolbox.engine.metering import settings
from nntoolbox.exporting.export import export, genFunction
from nntoolbox.factories.autoencoders import (
    decode,
    encode,
    predict,
    stack,
    trainAutoencoder,
    trainSoftmaxLayer,
)
from nntoolbox.factories.competitive import competlayer, lvqnet, newc, newlvq, newsom, selforgmap
from nntoolbox.factories.custom import network
from nntoolbox.factories.dynamic import (
    distdelaynet,
    elmannet,
    layrecnet,
    narnet,
    narxnet,
    newdtdnn,
    newelm,
    newfftd,
    newlrn,
    newnarx,
    newnarxsp,
    timedelaynet,
)
from nntoolbox.factories.feedforward import (
    cascadeforwardnet,
    feedforwardnet,
    fitnet,
    newcf,
    newff,
    newfit,
    newpr,
    patternnet,
)
from nntoolbox.factories.hopfield import newhop
from nntoolbox.factories.loops import (
    adddelay,
    closeloop,
    noloop,
    openloop,
    preparets,
    removedelay,
    sp2narx,
)
from nntoolbox.factories.radial import newgrnn, newpnn, newrb, newrbe
from nntoolbox.factories.single_layer import (
    linearlayer,
    maxlinlr,
    newlin,
    newlind,
    newp,
    perceptron,
)
from nntoolbox.factories.upgrades import (
    nnt2c,
    nnt2elm,
    nnt2ff,
    nnt2hop,
    nnt2lin,
    nnt2lvq,
    nnt2p,
    nnt2rb,
    nnt2som,
)
from nntoolbox.files.importing import importdata
from nntoolbox.files.matfiles import load, save
from nntoolbox.files.tables import csvread, csvwrite, dlmread, dlmwrite
from nntoolbox.files.workbook_writing import xlswrite
from nntoolbox.files.workbooks import xlsread
from nntoolbox.functions.division import (
    divideblock,
    divideind,
    divideint,
    dividerand,
    dividetrain,
    dividevec,
)
from nntoolbox.functions.initialisation import (
    initcon,
    initzero,
    midpoint,
    randnc,
    randnr,
    rands,
    randsmall,
)
from nntoolbox.functions.learning_rules import (
    learncon,
    learngd,
    learngdm,
    learnh,
    learnhd,
    learnis,
    learnk,
    learnlv1,
    learnlv2,
    learnos,
    learnp,
    learnpn,
    learnsom,
    learnsomb,
    learnwh,
)
from nntoolbox.functions.processing_calls import (
    fixunknowns,
    lvqoutputs,
    mapminmax,
    mapstd,
    processpca,
    removeconstantrows,
    removerows,
)
from nntoolbox.functions.rule_registry import learning_rule
from nntoolbox.functions.topology import boxdist, gridtop, hextop, linkdist, randtop, tritop
from nntoolbox.functions.trainer_registry import trainer
from nntoolbox.functions.transfer import (
    compet,
    dhardlim,
    dhardlms,
    dlogsig,
    dposlin,
    dpurelin,
    dradbas,
    dsatlin,
    dsatlins,
    dtansig,
    dtribas,
    elliot2sig,
    elliotsig,
    hardlim,
    hardlims,
    logsig,
    netinv,
    poslin,
    purelin,
    radbas,
    radbasn,
    satlin,
    satlins,
    softmax,
    tansig,
    tribas,
)
from nntoolbox.functions.transfer_registry import transfer
from nntoolbox.functions.weight import dist, dotprod, mandist, negdist, netprod, netsum, normprod
from nntoolbox.language.arrays import colon, size
from nntoolbox.language.cells import cell
from nntoolbox.language.picking import at
from nntoolbox.language.random import rand, randi, randn, randperm
from nntoolbox.language.random.streams import rng
from nntoolbox.language.structs import struct
from nntoolbox.model.configure import configure, isconfigured, unconfigure
from nntoolbox.model.eras import release
from nntoolbox.model.initialise import init, initlay, initnw, initwb, revert
from nntoolbox.model.network import Network
from nntoolbox.model.performance_calls import (
    crossentropy,
    mae,
    mse,
    msereg,
    msesparse,
    msne,
    msnereg,
    perform,
    sae,
    sse,
)
from nntoolbox.model.pruning import prune, prunedata
from nntoolbox.model.simulation import sim
from nntoolbox.model.vectors import formwb, formx, getwb, getx, separatewb, setwb, setx
from nntoolbox.plots.classes import plotconfusion, plotroc
from nntoolbox.plots.diagram import view
from nntoolbox.plots.fits import ploterrhist, plotfit, plotregression, postreg
from nntoolbox.plots.lines import plot
from nntoolbox.plots.maps import (
    plotsom,
    plotsomhits,
    plotsomnc,
    plotsomnd,
    plotsomplanes,
    plotsompos,
    plotsomtop,
)
from nntoolbox.plots.records import plotbr, ploterr, plotperf, plotperform, plottrainstate
from nntoolbox.plots.series import ploterrcorr, plotinerrcorr, plotresponse
from nntoolbox.plots.squares import hintonw, hintonwb, plotchar, plotwb, plotWeights
from nntoolbox.plots.surfaces import plotep, plotes
from nntoolbox.plots.vectors import plotpc, plotpv, plotv, plotvec
from nntoolbox.training.adapt import adapt
from nntoolbox.training.derivatives import (
    bttderiv,
    defaultderiv,
    fpderiv,
    num2deriv,
    num5deriv,
    staticderiv,
)
from nntoolbox.training.steps import Step, Stop
from nntoolbox.training.train import train
from nntoolbox.training.trainer_calls import (
    trainb,
    trainbfg,
    trainbr,
    trainc,
    traincgb,
    traincgf,
    traincgp,
    traingd,
    traingda,
    traingdm,
    traingdx,
    trainlm,
    trainoss,
    trainr,
    trainrp,
    trains,
    trainscg,
)
from nntoolbox.unavailable import REFUSALS as _REFUSALS

__version__ = "0.2.0"

__all__ = [
    "Network", "Step", "Stop", "abalone_dataset", "adapt", "adddelay", "at", "boxdist", "bttderiv",
    "cancer_dataset", "cascadeforwardnet", "catelements", "catsamples", "catsignals",
    "cattimesteps", "cell", "cell2mat", "cellmat", "closeloop", "colon", "combvec", "compare",
    "compet", "competlayer", "con2seq", "concur", "configure", "confusion", "crab_dataset",
    "crossentropy", "csvread", "csvwrite", "decode", "defaultderiv", "dhardlim", "dhardlms",
    "dist", "distdelaynet", "divideblock", "divideind", "divideint", "dividerand", "dividetrain",
    "dividevec", "dlmread", "dlmwrite", "dlogsig", "dotprod", "dposlin", "dpurelin", "dradbas",
    "dsatlin", "dsatlins", "dtansig", "dtribas", "elliot2sig", "elliotsig", "elmannet", "encode",
    "errsurf", "export", "extendts", "feedforwardnet", "fitnet", "fixunknowns", "formwb",
    "formx", "fpderiv", "fromnndata", "gadd", "gdivide", "genFunction", "getelements",
    "getsamples", "getsignals",
    "gettimesteps", "getwb", "getx", "glass_dataset", "gmultiply", "gnegate", "gridtop", "gsqrt",
    "gsubtract", "hardlim", "hardlims", "hextop", "hintonw", "hintonwb", "house_dataset",
    "importance", "importdata", "ind2vec", "init", "initcon", "initlay", "initnw", "initwb",
    "initzero", "iris_dataset", "isconfigured", "layrecnet", "learncon", "learngd", "learngdm",
    "learnh", "learnhd", "learning_rule", "learnis", "learnk", "learnlv1", "learnlv2", "learnos",
    "learnp", "learnpn", "learnsom", "learnsomb", "learnwh", "linearlayer", "linkdist", "load",
    "logsig", "lvqnet", "lvqoutputs", "mae", "maglev_dataset", "mandist", "mapminmax", "mapstd",
    "maxlinlr", "meanabs", "meansqr", "midpoint", "minmax", "mse", "msereg", "msesparse", "msne",
    "msnereg", "narnet", "narxnet", "negdist", "netinv", "netprod", "netsum", "network", "newc",
    "newcf", "newdtdnn", "newelm", "newff", "newfftd", "newfit", "newgrnn", "newhop", "newlin",
    "newlind", "newlrn", "newlvq", "newnarx", "newnarxsp", "newp", "newpnn", "newpr", "newrb",
    "newrbe", "newsom", "nncell2mat", "nncorr", "nndata", "nngenc", "nnsize", "nnt2c", "nnt2elm",
    "nnt2ff", "nnt2hop", "nnt2lin", "nnt2lvq", "nnt2p", "nnt2rb", "nnt2som", "nntwarn", "noloop",
    "normc", "normprod", "normr", "num2cell", "num2deriv", "num5deriv", "numelements", "numfinite",
    "numnan", "numsamples", "numsignals", "numtimesteps", "openloop", "patternnet", "perceptron",
    "perform", "plot", "plotWeights", "plotbr", "plotchar", "plotconfusion", "plotep", "ploterr",
    "ploterrcorr", "ploterrhist", "plotes", "plotfit", "plotinerrcorr", "plotpc", "plotperf",
    "plotperform", "plotpv", "plotregression", "plotresponse", "plotroc", "plotsom", "plotsomhits",
    "plotsomnc", "plotsomnd", "plotsomplanes", "plotsompos", "plotsomtop", "plottrainstate",
    "plotv", "plotvec", "plotwb", "pnormc", "poslin", "postmnmx", "postreg", "poststd", "predict",
    "prediction_interval", "premnmx", "preparets", "prepca", "prestd", "processpca", "prprob",
    "prune", "prunedata", "purelin", "quant", "radbas", "radbasn", "rand", "randi", "randn",
    "randnc", "randnr", "randperm", "rands", "randsmall", "randtop", "regression", "release",
    "removeconstantrows", "removedelay", "removerows", "report", "revert", "rng", "roc", "sae",
    "satlin", "satlins", "save", "selforgmap", "separatewb", "seq2con", "setdemorandstream",
    "setelements", "setsamples", "setsignals", "settimesteps", "settings", "setwb", "setx", "sim",
    "simpleclass_dataset", "simplecluster_dataset", "simplefit_dataset", "simplenar_dataset",
    "simplenarx_dataset", "simpleseries_dataset", "size", "softmax", "sp2narx", "sse", "stack",
    "staticderiv", "struct", "sumabs", "sumsqr", "tansig", "tapdelay", "timedelaynet", "tonndata",
    "train", "trainAutoencoder", "trainSoftmaxLayer", "trainb", "trainbfg", "trainbr", "trainc",
    "traincgb", "traincgf", "traincgp", "trainer", "traingd", "traingda", "traingdm", "traingdx",
    "trainlm", "trainoss", "trainr", "trainrp", "trains", "trainscg", "tramnmx", "transfer",
    "trapca", "trastd", "tribas", "tritop", "unconfigure", "vec2ind", "view", "wine_dataset",
    "xlsread", "xlswrite",
]  # fmt: skip

# What only MATLAB has can be called too, so that the error says what to do instead.
globals().update(_REFUSALS)
__all__ += _REFUSALS


def load_ipython_extension(shell: object) -> None:
    """Offer the cell magic ``%%matlab``, after ``%load_ext nntoolbox``."""
    importlib.import_module("nntoolbox.porting.magic").register(shell)
