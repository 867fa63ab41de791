"""The kernel's end of the messages, with the browser played by the test."""

import json

from marginlab.hosts.notebook.requests import DROPPED, MOST_OPEN, Requests
from marginlab.hosts.notebook.shared_scene import SharedScene
from marginlab.service import Reply, respond


def counting(made):
    def parts(job, body):
        for k in range(3):
            made.append(k)
            yield Reply("more", b"%d" % k)
        yield Reply("last", b"")

    return Requests(parts)


def ask(requests, number, job="study", text="{}"):
    return requests.reply_to({"id": number, "action": "ask", "job": job, "text": text})


def test_a_study_goes_on_only_as_it_is_asked_to_and_not_after_cancel():
    requests = counting(made := [])
    assert ask(requests, "a") == {"id": "a", "kind": "more", "text": "0"}
    assert requests.reply_to({"id": "a", "action": "next"})["text"] == "1"
    assert requests.reply_to({"id": "a", "action": "cancel"}) is None
    assert requests.reply_to({"id": "a", "action": "next"})["kind"] == "refused"
    assert made == [0, 1]


def test_the_studies_of_closed_pages_do_not_pile_up():
    requests = counting([])
    for number in range(MOST_OPEN + 1):
        ask(requests, str(number))
    texts = [requests.reply_to({"id": number, "action": "next"})["text"] for number in "01"]
    assert texts == [DROPPED, "1"]


def test_a_request_may_come_in_pieces():
    requests, text = Requests(respond), json.dumps({"page": "svm", "query": {}})
    assert requests.reply_to({"id": "a", "action": "piece", "text": text[:9]}) is None
    assert json.loads(ask(requests, "a", "link", text[9:])["text"])["is_example"]


def test_an_edit_from_before_pythons_change_does_not_undo_it():
    shared = SharedScene("svm", (heard := []).append)
    shared.change(None, {"gamma": 2}, "")
    late = {"view": "a", "page": "svm", "version": 0, "patch": {"gamma": 5, "degree": 4}}
    assert shared.report(late) == {"taken": False, "version": 1}
    assert shared.report(late | {"version": 1, "patch": {"gamma": 2, "degree": 4}})["taken"]
    assert shared.read()[1].changes() == {"dataset": "empty", "gamma": 2, "degree": 4}
    assert [change.get("view") for change in heard] == [None, "a"]
