"""The board of used-phone adverts that the practice studies."""

import pandas as pd

from pcalab.folder import data_file
from pcalab.text import term as term

RAW_FILE = "phones.csv"
CLEAN_FILE = "phones_features.csv"

# Students type these names, so none has an apostrophe.
MODEL = "модель"
FAMILY = "серія"
YEAR = "рік"
CONDITION = "стан"
MEMORY = "обсяг_гб"
ACCOUNT_AGE = "вік_акаунта"
COMPLAINTS = "скарги"
PRICE = "ціна"
FRAUD = "шахрайство"
TYPICAL = "типова"
CATALOGUE = "каталожна"

FEATURES = [PRICE, TYPICAL, CATALOGUE, YEAR, MEMORY, CONDITION, ACCOUNT_AGE]

NEW_PRICES = {  # hryvnias
    "Alfa A5": 5200,
    "Alfa A7": 7400,
    "Beta 12": 12000,
    "Beta 12 Pro": 17500,
    "Gamma X": 24000,
    "Gamma X Ultra": 34000,
}


def load_raw_board() -> pd.DataFrame:
    """The adverts as they were posted, dirt included."""
    return pd.read_csv(data_file(RAW_FILE))


def load_clean_board() -> pd.DataFrame:
    """The cleaned adverts: model, family, the seven features and the fraud label."""
    return pd.read_csv(data_file(CLEAN_FILE))
