"""A script: kmserver, after one more line of the registry."""

import runpy

from game import Nim

from kmcore.registry import register

register(Nim)
runpy.run_module("kmserver", run_name="__main__")
