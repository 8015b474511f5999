"""Run-time CPU dispatch among the builds of kernel.pyx. They all give the same answers."""

from functools import cache
from importlib import import_module

from kmcore.cpu import runs_tuned_kernels
from kmcore.morris.rules.tables import Rules
from kmcore.morris.search.task import BaseKernel

_PORTABLE = import_module("kmcore.morris.search.kernel")
# Even importing a tuned build may run instructions that this CPU lacks.
_CUBE, _CLASSIC = (
    import_module(f"kmcore.morris.search.kernel_{board}") if runs_tuned_kernels() else _PORTABLE
    for board in ("cube", "classic")
)


@cache
def kernel_for(rules: Rules, portable: bool) -> BaseKernel:
    build = _PORTABLE if portable else _CUBE if rules.topology.faces else _CLASSIC
    kernel: BaseKernel = build.Kernel(rules.topology, rules.protect_mills)
    return kernel
