from argand import pack

colours = pack.Format("rgbm", (0, 255))
assert (colours.channels, colours.range) == (3, (0, 255))
assert pack.encode([[1, 0.5, 0.25]], "rgbe").tolist() == [[128, 64, 32, 129]]
assert pack.decode(pack.encode([255, 0, 1], colours), colours).tolist() == [255, 0, 1]
assert pack.encode(1.0, "unity-depth").tolist() == [255, 0, 0, 0]
