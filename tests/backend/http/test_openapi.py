"""Schemathesis, on every route that the schema has."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.backend.clients import PATIENCE, X_WINS, User, ok

pytestmark = pytest.mark.slow

EXAMPLES = 8


def test_no_request_fails_or_hangs_and_every_answer_fits_the_schema(site):
    schema = schemathesis.openapi.from_dict(ok(site.stranger.get("/openapi.json")))
    moderator = site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    finished = site.game(moderator, moves=X_WINS).state.game
    try:
        for found in schema.get_all_operations():
            if not moderator.get("/me").is_success:
                moderator = User(site, ok(site.sign_in(moderator.name)))
            # Real ids as well as made-up ones, or most requests would get no further than a 404.
            game = site.game(moderator, clock={"days": 1}, moves=["h8"])
            real = {"room": game.room, "user": game.opponent.id, "game": finished}
            try_out(site, found.ok(), moderator.token, real | {"name": moderator.name})
    finally:
        site.sql("UPDATE person SET moderator = FALSE WHERE id = ?", moderator.id)


def try_out(site, operation, token, real):
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases, st.booleans())
    def send(case, made_up):
        for values in (case.path_parameters, case.query):
            if isinstance(values, dict) and not made_up:
                values.update({name: real[name] for name in values.keys() & real.keys()})
        answer = case.call(
            site.server.url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=PATIENCE,
            proxies={"http": "", "all": ""},
        )
        case.validate_response(answer, checks=[not_a_server_error, response_schema_conformance])

    send()
