"""Seeded problems for benchmarks and stress tests. docs/performance.md defines each workload."""

from vfr_fast.workloads.grids import zebra
from vfr_fast.workloads.mixed import dis, mix, near_miss
from vfr_fast.workloads.precedences import Precedences, dag, large
from vfr_fast.workloads.puzzles import Instance, small

__all__ = ["Instance", "Precedences", "dag", "dis", "large", "mix", "near_miss", "small", "zebra"]
