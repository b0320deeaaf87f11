"""Tests run in a process for each core, where BLAS's own threads would only fight over them."""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")
