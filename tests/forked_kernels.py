"""Kernels that start with the large libraries loaded, which saves two seconds each.

Each notebook still has a process of its own, forked from one that has only imported
other people's packages. Nothing of the book is loaded before the notebook asks for it.
"""

import gc
import multiprocessing
import os
import threading

from ipykernel.kernelapp import IPKernelApp
from jupyter_client import KernelManager
from jupyter_client.provisioning import LocalProvisioner

_LOADED = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "matplotlib.backends.backend_agg",
    "matplotlib.figure",
    "pandas",
    "sklearn.ensemble",
    "sklearn.linear_model",
    "sklearn.model_selection",
]


def manager(**options):
    """A `KernelManager` whose kernel is forked."""
    made = KernelManager(**options)
    made.provisioner = _Provisioner(kernel_spec=made.kernel_spec, parent=made)
    return made


class _Provisioner(LocalProvisioner):
    async def launch_kernel(self, cmd, cwd, env, **_):
        multiprocessing.set_forkserver_preload(_LOADED)
        arguments = cmd[cmd.index("-f") :]
        self.process = _Process(target=_be_a_kernel, args=(arguments, cwd, env))
        self.process.start()
        self.pid = self.pgid = self.process.pid
        return self.connection_info


class _Process(multiprocessing.get_context("forkserver").Process):
    """With the part of `subprocess.Popen` that Jupyter uses."""

    stdin = stdout = stderr = None

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()
        return self.exitcode


def _be_a_kernel(arguments, folder, variables):
    os.setsid()  # Jupyter stops a kernel, and its workers, by their process group
    os.chdir(folder)
    os.environ.update(variables)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_end_with_pytest, daemon=True).start()
    gc.freeze()  # or each collection would copy all that the processes share

    # What these two choose as they load, when they find themselves in a kernel.
    import matplotlib
    import pandas

    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    pandas.options.display.max_columns = 20
    IPKernelApp.launch_instance(arguments)


def _end_with_pytest():
    multiprocessing.parent_process().join()
    os._exit(1)
