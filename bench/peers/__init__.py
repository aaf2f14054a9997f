"""Other solvers, each given the best model that we know for it.

A peer is a module with two functions, which are timed apart:

    build(problem)        the peer's own model of a `problem.Problem`
    solve(model, unique)  a list of valid orders, each a list of entity indices from first to last

The list is empty if there is no order. With `unique` a second order is looked for, so a list of
one is a proof. A model is solved once. The general solvers also take `seconds`, past which they
raise TimeoutError. `sorting` and `backtracker_many` work on arrays instead, and `grids` has
models of its own for several groups.
"""
