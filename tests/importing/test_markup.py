"""HTML in Foundry's tables and in Markdown's cells."""

from html.parser import HTMLParser

import pytest

from pifia.importing.notation.markup import from_html, from_markdown


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<P>Trip<BR/>Slip</P>", "Trip\nSlip"),
        ("<table><tr><td>Trip</td></tr><tr><th>1</th>Slip</tr></table>", "Trip\n1 Slip"),
        ("<p>Trip</p><p></p><p>Slip</p>", "Trip\n\nSlip"),
        ("&lt;b&gt;Trip&lt;/b&gt; &amp;amp;", "<b>Trip</b> &amp;"),
        ('<a data-formula="4d6cs>4">Trip</a>', "Trip"),
        ('<font color="red>Trip</font> and <b class="x">slip</b>', "Trip and slip"),
        ("<!-- <b>old</b> if hp > 5 -->Trip", "Trip"),
        ("<style><!-- p > b {color: red} --></style>Trip", "Trip"),
        ("<script>if (a<b) hide('<p>')</script>Trip", "Trip"),
        pytest.param(f'<img src="data:{"A" * 20_000}">Trip', "Trip", id="a pasted image"),
        ("If a<b then <i>trip</i>", "If a<b then trip"),
    ],
)
def test_html_reads_as_its_reader_sees_it(html, text):
    assert from_html(html) == text


@pytest.mark.parametrize(
    "text",
    [
        "Take <Fire Damage> or </Ice>",
        "Trip <!-- and slip",
        "Trip in <style> and slip",
        "Trip </script> and slip",
        "Trip <b",
        "Trip <?x> <![if x]> <!DOCTYPE x> < b > </> <",
        pytest.param(f"&#{'9' * 5000};", id="an endless character code"),
    ],
)
def test_what_only_looks_like_html_stays_as_typed(text):
    assert from_html(text) == text


def test_markdown_decodes_an_entity_once_and_hides_no_text():
    assert from_markdown("&amp;lt;<br><script>Trip</script>") == "&lt;\n<script>Trip</script>"


@pytest.mark.parametrize(
    "piece", ["<a ", "<a b='>' ", '<a b="', "<!--", "<!--x>", "</", "<?", "<![", "<style>"]
)
def test_the_parser_is_never_left_with_something_unclosed(piece, monkeypatch):
    """Closing a parser with text left over takes it a time that grows with the square of that text."""
    left_over = []
    close = HTMLParser.close

    def watched(parser):
        left_over.append(parser.rawdata)
        close(parser)

    monkeypatch.setattr(HTMLParser, "close", watched)
    assert from_html(f"{piece * 50} Trip<br>").endswith("Trip")
    assert left_over == [""]
