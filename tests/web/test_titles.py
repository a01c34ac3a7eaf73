import pytest


@pytest.mark.parametrize(("name", "most"), [("title", 120), ("instructions", 2000)])
@pytest.mark.parametrize(
    "address", ["/practice/noisy/5/1", "/examples/six-taxa/worksheet", "/worksheets", "/teach"]
)
def test_every_page_has_the_same_room_for_words(client, address, name, most):
    def sent(text):
        if address == "/teach":
            return client.post(address, data={name: text, "intent": "preview"}, follow_redirects=True)
        return client.get(address, query_string={name: text}, follow_redirects=True)

    text = "a\r\n".ljust(most + 1, "b")  # the line break counts once
    fitting, refused = sent(text), sent(f"{text}b")
    assert (fitting.status_code, refused.status_code) == (200, 400)
    assert text.replace("\r", "") in fitting.text
    assert f"room for {most:,} characters of {name}" in refused.text
