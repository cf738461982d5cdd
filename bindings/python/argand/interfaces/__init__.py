"""Stand-ins for other libraries' modules: change one import, and keep the rest of a program.

`numpy_fft` is `numpy.fft`, and `scipy_signal` has the functions of `scipy.signal` that rest on transforms.
`argand.fft` itself stands in for `scipy.fft`.
"""
