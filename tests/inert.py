"""Whether a page can run or load anything."""

import re


def assert_inert(soup):
    assert not soup.select("script, iframe, object, embed, link, form, svg, body style")
    for tag in soup.select("*"):
        assert not [name for name in tag.attrs if name.startswith("on")]
        assert tag.get("src", "data:image/").startswith("data:image/")
        assert re.match("#|https?:|mailto:", tag.get("href", "#"))
