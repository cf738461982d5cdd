argand_library(signal HOT blocks cpu/ filters/ imaging/ realtime/ spectra/)
target_link_libraries(argand_signal PUBLIC argand::fft)
argand_use_highway(argand_signal)
