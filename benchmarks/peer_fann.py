"""FANN in double precision (Debian's libfann-dev), through ctypes. Its epochs loop in C."""

import ctypes as c
import ctypes.util
import weakref

import numpy as np
from workloads import repeated

if not (path := ctypes.util.find_library("doublefann")):
    raise ImportError("FANN is not installed", name="libfann-dev")
fann = c.CDLL(path)
LINEAR, TANH, INCREMENTAL, RPROP = 0, 5, 0, 2
CONNECTION = np.dtype([("source", np.uint32), ("target", np.uint32), ("weight", float)])
Row = c.POINTER(c.c_double)


class TrainData(c.Structure):
    """struct fann_train_data."""

    _fields_ = (
        *[("errno", c.c_int), ("log", c.c_void_p), ("message", c.c_char_p)],
        *[(name, c.c_uint) for name in ("count", "inputs", "outputs")],
        *[(name, c.POINTER(Row)) for name in ("input", "output")],
    )


fann.fann_create_standard_array.restype = c.c_void_p
fann.fann_create_train.restype = c.POINTER(TrainData)
fann.fann_run.restype = Row
fann.fann_run.argtypes = c.c_void_p, c.c_void_p


def model(work):
    sizes = np.array(work.sizes, np.uint32)
    net = c.c_void_p(fann.fann_create_standard_array(len(sizes), sizes.ctypes))
    for place, function in ("hidden", TANH), ("output", LINEAR):
        getattr(fann, f"fann_set_activation_function_{place}")(net, function)
        getattr(fann, f"fann_set_activation_steepness_{place}")(net, c.c_double(1))
    fann.fann_set_train_error_function(net, LINEAR)
    connections = np.zeros(fann.fann_get_total_connections(net), CONNECTION)
    fann.fann_get_connection_array(net, connections.ctypes)
    connections["weight"] = np.concatenate([layer.ravel() for layer in work.layers])
    fann.fann_set_weight_array(net, connections.ctypes, len(connections))
    return net


def data(work):
    X, T = work.rows
    table = fann.fann_create_train(len(X), X.shape[1], T.shape[1])
    for rows, values in (table.contents.input, X), (table.contents.output, T):
        c.memmove(rows[0], values.ctypes, values.nbytes)
    weakref.finalize(table, fann.fann_destroy_train, c.c_void_p(c.addressof(table.contents)))
    return table


def train(algorithm, work, epochs):
    net, table = model(work), data(work)
    fann.fann_set_training_algorithm(net, algorithm)
    fann.fann_set_learning_rate(net, c.c_float(0.01))
    fann.fann_set_learning_momentum(net, c.c_float(0.9))
    return repeated(lambda: fann.fann_train_epoch(net, table), epochs)


def sim(samples, work, calls):
    net = model(work)
    if samples > 1:
        table = data(work)
        return repeated(lambda: fann.fann_test_data(net, table), calls)
    x, outputs = work.X[:, 0].copy(), len(work.T)
    return repeated(lambda: np.array(fann.fann_run(net, x.ctypes.data)[:outputs]), calls)
