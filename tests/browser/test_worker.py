"""Stopping the worker, and replacing one whose memory is spent."""

from playwright.sync_api import expect

from tests.made_up import CLEAN, THETA, sales

# A real heap takes minutes to fill. This gives the next `count` requests the failure that follows.
SPEND_MEMORY = """count => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
        if (message.type !== "call" || count-- <= 0) return post.call(this, message, ...rest);
        const data = { type: "broken", detail: "RangeError: offset is out of bounds" };
        setTimeout(() => this.onmessage({ data }));
    };
}"""


def test_a_file_that_fails_in_a_used_worker_is_tried_in_a_fresh_one(app):
    app.paste(sales(40)).page.evaluate(SPEND_MEMORY, 1)
    assert app.paste(CLEAN).theta() == THETA
    app.page.evaluate(SPEND_MEMORY, 2)
    expect(app.paste(sales(40)).alert).to_contain_text("ran out of memory")


def test_one_press_stops_descent(app):
    app.view("Descent").type("Iterations", 1000).type("Rows a step", 1)
    app.field("Iterations").fill("10000000")
    app.press("Stop")
    expect(app.button("Stop")).to_have_count(0)
    app.shows("Stopped.")
