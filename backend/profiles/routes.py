from urllib.parse import unquote

from litestar import Router, get
from litestar.params import FromPath

from backend.accounts import people
from backend.http.request import ApiRequest
from backend.profiles.profile import profile_of
from backend.wire.profiles import Profile


@get("/users/{name:path}")
async def get_profile(request: ApiRequest, name: FromPath[str]) -> Profile:
    # A name may have slashes, which the router would tidy away.
    name = unquote(request.scope["raw_path"].partition(b"/users/")[2])
    return await profile_of(await people.named(name))


router = Router("/api", tags=["profiles"], route_handlers=[get_profile])
