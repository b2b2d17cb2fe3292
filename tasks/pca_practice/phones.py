"""Generate the synthetic board of used-phone adverts.

The order and size of every draw is fixed: the figures in the lesson's prose depend on them.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from pcalab import phones
from pcalab.forms import Array
from pcalab.phones import COMPLAINTS, CONDITION, FRAUD, MEMORY, MODEL, NEW_PRICES, PRICE, YEAR

from .e01_cleaning import GRADES, UNIT, clean_board
from .e02_estimates import THIS_YEAR, catalogue_value, value_estimates

SEED = 42
ADVERTS = 1200
REPOSTS = 12
FIRST_YEAR = 2017

MODEL_ODDS = (0.24, 0.22, 0.18, 0.16, 0.12, 0.08)  # in the order of NEW_PRICES
CONDITION_ODDS = (0.08, 0.32, 0.42, 0.18)  # in the order of GRADES
CONDITION_FACTORS = (1.00, 0.88, 0.75, 0.58)
GIGABYTES = (64, 128, 256, 512)
MEMORY_ODDS = (0.30, 0.38, 0.24, 0.08)
MEMORY_FACTORS = (0.85, 1.00, 1.15, 1.32)
COLLECTOR_PRICES = (82_000, 88_000, 91_000, 95_000)


def raw_board() -> pd.DataFrame:
    rng = np.random.default_rng(SEED)
    board = _adverts(rng)
    _plant_outliers(board)
    return _soiled(board, rng)


def feature_board(raw: pd.DataFrame) -> pd.DataFrame:
    """What the first two exercises make of the raw board."""
    board = clean_board(raw).reset_index(drop=True)
    board[phones.TYPICAL], board[phones.CATALOGUE] = value_estimates(board, NEW_PRICES)
    board[phones.FAMILY] = board[MODEL].str.split().str[0]
    # Prices are multiples of ten, so even their medians are whole.
    whole = board.astype(dict.fromkeys(phones.FEATURES, int))
    return whole[[MODEL, phones.FAMILY, *phones.FEATURES, FRAUD]]


def write_tables(data: Path) -> None:
    raw = raw_board()
    for name, table in ((phones.RAW_FILE, raw), (phones.CLEAN_FILE, feature_board(raw))):
        table.to_csv(data / name, index=False, lineterminator="\n")


def _adverts(rng: np.random.Generator) -> pd.DataFrame:
    model = rng.choice(len(NEW_PRICES), ADVERTS, p=MODEL_ODDS)
    year = rng.integers(FIRST_YEAR, THIS_YEAR + 1, ADVERTS)
    condition = rng.choice(len(GRADES), ADVERTS, p=CONDITION_ODDS)
    memory = rng.choice(len(GIGABYTES), ADVERTS, p=MEMORY_ODDS)
    account_age = np.round(rng.exponential(420, ADVERTS) + 3).astype(int)
    fair = (
        catalogue_value(np.take(list(NEW_PRICES.values()), model), year)
        * np.take(CONDITION_FACTORS, condition)
        * np.take(MEMORY_FACTORS, memory)
    )
    price, fraud = _asking_prices(fair, account_age, rng)
    complaints = np.where(fraud, 1 + rng.poisson(3, ADVERTS), rng.poisson(0.03, ADVERTS))
    return pd.DataFrame(
        {
            MODEL: np.take(list(NEW_PRICES), model),
            YEAR: year,
            CONDITION: np.take(list(GRADES), condition),
            MEMORY: np.take(GIGABYTES, memory),
            phones.ACCOUNT_AGE: account_age,
            COMPLAINTS: complaints,
            PRICE: price,
            FRAUD: fraud.astype(int),
        }
    )


def _asking_prices(
    fair: Array, account_age: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Prices, and who is a fraud. Frauds favour new accounts, and ask far too little or much."""
    price = fair * rng.lognormal(0, 0.13, ADVERTS)
    fraud = rng.random(ADVERTS) < 0.10 + 0.30 * np.exp(-account_age / 120)
    bait = rng.random(ADVERTS) < 0.74
    for rows, low, high in ((fraud & bait, 0.20, 0.45), (fraud & ~bait, 2.6, 3.8)):
        price[rows] = fair[rows] * rng.uniform(low, high, rows.sum())
    return price.round(-1), fraud


def _plant_outliers(board: pd.DataFrame) -> None:
    """Honest adverts with wild prices: four collector's items and two extra zeros."""
    rare = board.index[board[MODEL] == "Gamma X"][: len(COLLECTOR_PRICES)]
    board.loc[rare, [YEAR, CONDITION, MEMORY, COMPLAINTS, FRAUD]] = FIRST_YEAR, "нове", 512, 0, 0
    board.loc[rare, PRICE] = COLLECTOR_PRICES
    may_slip = (board[FRAUD] == 0) & board[PRICE].between(7000, 9600, inclusive="neither")
    board.loc[board.index[may_slip][:2], PRICE] *= 10


def _soiled(board: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """With units typed into numbers, blanks, and adverts posted twice."""
    memory = board[MEMORY].astype(str)
    board[MEMORY] = memory.mask(rng.random(ADVERTS) < 0.18, memory + UNIT)
    board[PRICE] = board[PRICE].mask(rng.random(ADVERTS) < np.where(board[FRAUD], 0.25, 0.03))
    board[CONDITION] = board[CONDITION].mask(rng.random(ADVERTS) < 0.04)
    reposts = board.iloc[rng.choice(ADVERTS, REPOSTS, replace=False)]
    return pd.concat([board, reposts], ignore_index=True)
