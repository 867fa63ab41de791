"""The kernel's end of the messages, with the browser played by the test."""

import json
import threading

from marginlab.hosts.notebook.pausing import respond_with_pauses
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


def test_a_long_run_tells_its_headway_lets_a_click_in_and_ends_at_cancel():
    requests = Requests(respond_with_pauses)
    endless = {"page": "perceptron", "scene": {"dataset": "xor", "patience": 1_000_000}}
    first = ask(requests, "a", "still", json.dumps(endless))
    (working,) = (thread for thread in threading.enumerate() if thread.name == "marginlab")
    assert ask(requests, "b", "link", '{"page": "svm", "query": {}}')["kind"] == "last"
    second = requests.reply_to({"id": "a", "action": "next"})
    assert first["kind"] == second["kind"] == "headway"
    assert json.loads(second["text"])["task"].endswith("of at most 1,000,000")
    requests.reply_to({"id": "a", "action": "cancel"})
    working.join(30)
    assert not working.is_alive()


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
