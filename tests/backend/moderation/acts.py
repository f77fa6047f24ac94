from backend.wire.moderation import Report
from backend.wire.sanctions import LogPage, PersonRecord, Standing
from tests.backend.clients import ok

HOUR = 3600


def standing(user):
    return ok(user.get("/me/standing"), Standing)


def told(user):
    """What they had yet to see, which they now have."""
    unseen = standing(user).unseen
    ok(user.post("/me/standing/seen", ids=[act.id for act in unseen]))
    return [act.action.value for act in unseen]


def record_of(moderator, user):
    return ok(moderator.get(f"/moderation/people/{user.id}"), PersonRecord)


def log_of(moderator, user):
    """Oldest first."""
    return ok(moderator.get("/moderation/log", user=user.id), LogPage).entries[::-1]


def reports_on(moderator, user):
    reports = ok(moderator.get("/reports"), list[Report])
    return [report for report in reports if report.accused.id == user.id]
