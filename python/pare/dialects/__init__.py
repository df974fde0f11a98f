"""Builders of ops: `arith`, `cf`, `func`, `math`, `memref`, `offload`, `rc` and `scf`."""
