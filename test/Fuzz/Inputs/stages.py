"""Imports the generators that the tests of each stage have."""

import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
STAGES = "Objects/Random", "Transforms/Constraints", "Transforms/Loops", "Transforms/TailRecursion"
sys.path += [str(TESTS / stage / "Inputs") for stage in STAGES]

# ruff: noqa: E402, F401
import bodies
import nest_builder
import nest_shapes
import object_types
import random_bodies
import random_code
import random_flow
import random_groups
import random_nests
import random_objects
import random_programs
import random_recursions
import random_support
import twin_objects
