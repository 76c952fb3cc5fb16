"""Tell a worker process from the one that the user started."""

import sys


def is_worker() -> bool:
    """Whether multiprocessing, joblib or Dask started this process."""
    processes = sys.modules.get("multiprocessing.process")
    return processes is not None and processes.current_process().name != "MainProcess"
