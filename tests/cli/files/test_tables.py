from pathlib import Path

import numpy as np
import pytest
from support import argand, as_read, fft, refusal, report, unpacked

NAN = np.nan
GRID = [[1.5, -2, 1234.25], [4, 0.5, 6], [7, 8, 9]]
PLAIN = "1.5,-2,1234.25\n4,0.5,6\n7,8,9\n"


def written(content):
    Path("table.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "table.txt"


def read(content, *flags):
    """The numbers, and the notes on reading them."""
    notes = argand("pack", written(content), "-o", "packed.png", *flags).stderr
    return unpacked("packed.png"), "".join(line for line in notes.splitlines(True) if "texels" not in line)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace("\n", "\r\n") + "\r\n\r\n\x1a",
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",\n"),
        PLAIN.replace("\n", "\n\n"),
        PLAIN.replace(",", ", "),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", "   "),
        PLAIN.replace(",", "|"),
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", "\t").replace(".", ","),
        PLAIN.replace(",", " ").replace(".", ","),
        PLAIN.replace("-2", "\u22122").replace("4,", "+4.,").replace("0.5", "5.0D-01"),
        PLAIN.replace("1234.25", '"1,234.25"'),
        "1,5;-2;1.234,25\n4;,5;6\n7;8;9\n",
        "1,5;-2;1\u202f234,25\n4;0,5;6\n7;8;9\n",
        '"1,5","-2","1234,25"\n"4","0,5","6"\n"7","8","9"\n',
        "\ufeff" + PLAIN,
        PLAIN.encode("utf-16"),
        ("h\u00f6he \U0001f5fb,b,c\n" + PLAIN).encode("utf-16-be"),
        ("H\u00f6he,\u00b0C,c\n" + PLAIN).encode("latin-1"),
        "Survey of the north field\n\n# by drone\na,b,c\nm,-,m/s\n" + PLAIN + "# end\n",
        'sep=,\n"a, first","b ""2""",c\n' + PLAIN,
    ],
)
def test_one_grid_however_it_was_saved(content):
    values, notes = read(content)
    assert (values.tolist(), notes) == (GRID, "")


@pytest.mark.parametrize(
    ("content", "expected", "note"),
    [
        ("1.5\n2\n", [1.5, 2], ""),
        ("1,2,3\n", [[1, 2, 3]], ""),
        ("x,y\n1,5\n2,25\n", [[1, 5], [2, 25]], ""),
        ("1,-5\n2,25\n", [[1, -5], [2, 25]], ""),
        ("1.234\n5.678\n", np.float32([1.234, 5.678]), ""),
        ("real,imag\n1,2\n3,-4\n", [1 + 2j, 3 - 4j], ""),
        ("height\n1,5\n2\n", [1.5, 2], "commas are decimal marks"),
        (
            "1,,3\nNA,5,nan\n#N/A,inf,9\n",
            [[1, NAN, 3], [NAN, 5, NAN], [NAN, np.inf, 9]],
            "4, the first on line 1",
        ),
        ("nan,nan\n1.5,2\n", [[NAN, NAN], [1.5, 2]], "2, the first on line 1"),
        ("1.5\n\n2\n", [1.5, 2], "left out: 1, the first on line 2"),
        ("day,t\n2024-01-31 10:00,1.5\n2024-02-01 10:00,2\n", [1.5, 2], "column 1 ('day') is left out"),
        (",0,1\n0,1.5,2\n1,3,4\n", [[1.5, 2], [3, 4]], "numbers the rows"),
        ("site,2020,2021\n1,2.5,3\n2,4,5\n", [[1, 2.5, 3], [2, 4, 5]], "line 1 is taken for a heading"),
        (
            "ncols 3\nnrows 2\nNODATA_value -9999\n1 2 3\n4 -9999 6\n",
            [[1, 2, 3], [4, NAN, 6]],
            "start on line 4",
        ),
    ],
)
def test_what_is_passed_over_or_decided_is_told(content, expected, note):
    values, notes = read(content)
    assert np.array_equal(values, expected, equal_nan=True)
    assert note in notes and bool(note) == bool(notes)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("1,5\n2,25\n", "line 1: '1,5' may be one number or two"),
        ("a\tb\n1\t2\n1,234\t5\n", "line 3, column 1 ('a'): '1,234' may have decimals or thousands"),
        ("1.234;5\n", "line 1, column 1: '1.234' may have decimals or thousands"),
        ("1,5;2\n3.5;4\n", "line 2, column 1: '3.5' is no number where the decimal mark is ','"),
        ("1,2,3\n4,5\n6,7,8\n", "line 2 has 2 cells"),
        ("1,2,3\n4,5,6,7\n6,7,8\n", "line 2 has 4 cells"),
        ("a,b,c\r\n1,2,3\r\n4,5O,6\r\n", "line 3, column 2 ('b'): '5O' is not a number"),
        ("1O,2,3\n4,5,6\n7,8,9\n", "line 1, column 1: '1O' is not a number"),
        ("1.5\n2\n#DIV/0!\n", "line 3"),
        ("1.5\n1e999\n", "line 2"),
        ("1.5,2\n3,4\nTotal,6\n", "line 3, column 1: 'Total' is not a number"),
        ("day,x\n2024-03-08,about 3\n2024-03-09,4\n2024-03-10,5\n", "line 2, column 2 ('x')"),
        ("a,b\n", "none of its lines is a row of numbers"),
    ],
)
def test_a_fault_or_a_doubt_is_refused_with_its_line(content, words):
    assert words in refusal("pack", written(content), "-o", "packed.png")


def test_options_settle_doubts():
    assert read("1,5\n2,25\n", "--decimal", "comma")[0].tolist() == [1.5, 2.25]
    assert read("1,5\n2,25\n", "--decimal", "point")[0].tolist() == [[1, 5], [2, 25]]
    assert read("1.234;5\n", "--decimal", "comma")[0].tolist() == [[1234, 5]]
    assert read("0,1,2\n" + PLAIN, "--skip-lines", 1)[0].tolist() == GRID
    assert read("a,B,c\nm,m,m\n" + PLAIN, "--column", "b")[0].tolist() == [-2, 0.5, 8]
    assert read(PLAIN.replace("0.5", "oops"), "--column", "3,1")[0].tolist() == [
        [1234.25, 1.5],
        [6, 4],
        [9, 7],
    ]
    assert "no column 'd'" in refusal("pack", written("a,b,c\n" + PLAIN), "-o", "packed.png", "--column", "d")


def test_a_grid_goes_from_standard_input_back_to_a_table():
    argand("pack", "-", "-o", "packed.png", input=PLAIN)
    argand("unpack", "packed.png", "-o", "back.csv")
    assert Path("back.csv").read_text() == PLAIN


def test_fft_takes_each_column_in_f64_and_refuses_a_gap():
    assert np.allclose(fft(written(PLAIN)), np.fft.fft(GRID, axis=0), rtol=1e-14)
    assert "line 2, column 2: '' is a gap" in refusal("fft", written("1,2,3\n4,,6\n"), "-o", "out.npy")


def timed(heading, time, delimiter=",", rows=12):
    return heading + "".join(f"{time(row)}{delimiter}{row % 3}\n" for row in range(rows))


@pytest.mark.parametrize(
    ("content", "rate", "note"),
    [
        (timed("time,x\n", lambda row: row / 250), 250, ""),
        (timed("Model,DS7\nt [ms],x\n", lambda row: 4 * row - 20), 250, ""),
        (
            timed("Zeit;x\n\u00b5s;V\n", lambda row: f"{2.5 * row}".replace(".", ","), ";").encode("latin-1"),
            4e5,
            "",
        ),
        (timed("X,CH1,\nSecond,Volt,\n", lambda row: f"{row / 8:e}"), 8, ""),
        (timed("# time (min) level (m)\n", lambda row: row, " "), 1 / 60, ""),
        (timed("sample,elapsed_ms,x\n", lambda row: f"{row},{10 * row}"), 100, "numbers the rows"),
        (timed("time,x\n", lambda row: 1.7e9 + 5 * row), 0.2, "taken for seconds"),
        (timed("", lambda row: f"{row / 50:.2f}"), 50, "rises evenly"),
        (timed("when,x\n", lambda row: f"2024-02-29T23:59:{row / 4:06.3f}+01:00"), 4, ""),
        (timed("date,time,x\n", lambda row: f"{1 + row // 4:02}.03.2024,{6 * row % 24}:00"), 1 / 21600, ""),
        (timed("at,x\n", lambda row: f"1/{9 + row}/24"), 1 / 86400, ""),
        (timed("at,x\n", lambda row: f"{(row + 7) % 12 + 1}:30 {'PM' if row < 4 else 'AM'}"), 1 / 3600, ""),
    ],
)
def test_a_time_column_sets_the_rate(content, rate, note):
    found = report("info", written(content))
    assert (found["shape"], found["rate"], found["highest"]) == ([12], pytest.approx(rate), 2)
    notes = argand("spectrum", "table.txt").stderr
    assert note in notes and bool(note) == bool(notes)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            timed("time,x\n", lambda row: "" if row == 3 else row / 10),
            "line 5, column 1 ('time'): '' is no time",
        ),
        (
            timed("date,x\n", lambda row: f"2024-03-{row + 1:02}") + "Total,12\n",
            "line 14, column 1 ('date'): 'Total' is no time",
        ),
        (timed("time,x\n", lambda row: 5), "is the same in every row"),
        (timed("date,x\n", lambda row: f"01/{row + 1:02}/2024"), "day or its month first"),
    ],
)
def test_a_time_that_gives_no_rate_is_refused_unless_one_is_given(content, words):
    assert words in refusal("spectrum", written(content))
    assert words in argand("info", "table.txt").stderr
    assert report("spectrum", "table.txt", "--rate", 7)["rate"] == 7


def test_what_is_no_time_stays_data():
    assert report("info", written(timed("T,x\n", lambda row: 20 + row % 2)))["shape"] == [12, 2]
    assert report("info", written(timed("time,x\n", lambda row: row)), "--column", "time")["highest"] == 11
    assert read(timed("a,x\n", lambda row: row))[0].shape == (12, 2)


@pytest.mark.parametrize(
    "content",
    [
        "1+2.5j\n-3e-1-4E+0j\n5\n6j\n",
        " (1.0e+00+2.5e+00j)\n (-3.0e-01+-4.0e+00j)\n (5+0j)\n (0+6j)\n",
        "1 + 2.5i\n-0.3 - 4i\n5 + 0i\n0 + 6i\n",
        "time;z\n0;1+2,5i\n0,5;-0,3-4i\n1;5\n1,5;6i\n",
        "t,I,Q\n0,1,2.5\n0.5,-0.3,-4\n1,5,0\n1.5,0,6\n",
    ],
)
def test_complex_values(content):
    assert np.allclose(as_read(written(content)), [1 + 2.5j, -0.3 - 4j, 5, 6j])


def test_info_tells_how_a_table_was_understood():
    content = "Bench 3\n\nTime;Force\nms;kN\n0;1,5\n2;\n# paused\n4;-2\n"
    assert argand("info", "-", input=content).stdout == (
        "file          table (text)\n"
        "shape         (3): rows\n"
        "type          float64\n"
        "values        -2 to 1.5, and 1 without data\n"
        "rate          500 Hz, for 0.006 s\n"
        "time          column 1 ('Time')\n"
        "columns       Force (kN)\n"
        "cells         separated by ';', with a decimal comma\n"
        "rows skipped  5; the numbers start on line 5\n"
    )


def test_no_row_is_dropped_silently():
    assert "line 2, column 1: '########' is not a number" in refusal(
        "info", written("1.5,2\n########,4\n0.5,3\n")
    )
    assert "comments are left out: 1, the first on line 2" in read("1.5,2\n#2.5,4\n0.5,3\n")[1]
    assert "comments are left out: 1, the first on line 2" in read("1.5\n######\n0.5\n")[1]
    values, notes = read('x,note\n1.5,"two\nlines"\n2,\n3,"a ""b"",\r\n4,c"\n5,d\n')
    assert values.tolist() == [1.5, 2, 3, 5] and "several lines: 2, the first on line 2" in notes
    values, notes = read("a,b\n1.5,2\na,b\n3,4,a comment\n5,6\n")
    assert values.tolist() == [[1.5, 2], [3, 4], [5, 6]]
    assert "repeat the heading are left out: 1" in notes and "go on with text" in notes


def test_a_name_with_quotes_is_written_as_it_was_read():
    content = '"pipe 2"" dia",b\n1.5,2\n3,4\n'
    assert report("info", written(content))["columns"][0]["name"] == 'pipe 2" dia'
    argand("filter", "table.txt", "--gaussian", 0.01, "-o", "out.csv")
    assert Path("out.csv").read_text().startswith('"pipe 2"" dia",b\n')


def test_an_empty_column_is_no_channel():
    assert np.allclose(as_read(written("a,b,c\n1.5,,2\n3,,4\n")), [[1.5, 2], [3, 4]])


def test_a_single_row_is_a_series():
    tone = 2 * np.sin(np.pi * np.arange(80) / 5)
    np.save("row.npy", tone[None])
    for path in (written(",".join(map(str, tone))), "row.npy"):
        peak = report("spectrum", path, "--rate", 100)["peaks"][0]
        assert (peak["frequency"], peak["value"]) == pytest.approx((10, 2), rel=1e-4)
    assert np.allclose(fft("table.txt"), np.fft.fft(tone))
