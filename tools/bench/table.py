"""Time and memory of `read_table` on a file saved the Italian way."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from generalizzare.tables import read_table
from lib.display import it
from tools.bench.measure import header, peak_megabytes, row, seconds


def write_sample(path: Path, rows: int) -> float:
    """Write the file, and return the mean price that reading it must give."""
    rng = np.random.default_rng(0)
    prices, km = (
        rng.uniform(500, 40_000, rows).round(2),
        rng.integers(300_000, size=rows),
    )
    with path.open("w", encoding="cp1252", newline="\r\n") as file:
        file.write(
            "Listino dell'usato\n\ncodice;città;data;prezzo;percorrenza;sconto\n"
        )
        for i, (price, distance) in enumerate(zip(prices, km, strict=True)):
            city = ("Forlì", "Cantù", "Roma")[i % 3]
            discount = "n.d." if i % 50 == 0 else f"{it(i % 300 / 10, '.1f')}%"
            file.write(
                f"{i:08};{city};{i % 28 + 1}/{i % 12 + 1}/2004;{it(price, ',.2f')} €;"
                f"{it(distance, ',')} km;{discount}\n"
            )
    return float(prices.mean())


def main() -> None:
    header("righe", "file (MB)", "secondi", "picco (MB)")
    with tempfile.TemporaryDirectory() as folder:
        for rows in (100_000, 1_000_000):
            path = Path(folder, f"{rows}.csv")
            mean = write_sample(path, rows)
            read = partial(read_table, path)
            if not np.isclose(read()["prezzo"].mean(), mean, rtol=1e-12):
                raise SystemExit("read_table ha letto male i prezzi.")
            size, (time,) = path.stat().st_size / 1e6, seconds(read, patience=0)
            row(
                it(rows, ","),
                f"{size:.0f}",
                f"{time:.1f}",
                f"{peak_megabytes(read):.0f}",
            )


if __name__ == "__main__":
    main()
