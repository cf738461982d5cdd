"""Transforms on every rank until it is stopped."""

import itertools

import argand
from mpi4py import MPI
from mpi4py_fft import PFFT, newDistArray

fft = PFFT(MPI.COMM_WORLD, (32, 24, 25), backend="numpy", transforms=argand.mpi.Transforms())
signal = newDistArray(fft, False)
for count in itertools.count():
    fft.forward(signal)
    if count == 3 and MPI.COMM_WORLD.rank == 0:
        print("running", flush=True)
