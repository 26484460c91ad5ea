"""A real API, whose protocol is FastAPI's and not ours."""

import socket
import threading
from contextlib import contextmanager
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

TOKEN = "s3cr/et+t0ken"


class Firing(BaseModel):
    degrees: int = Field(le=1300)


class Kiln(BaseModel):
    title: str
    firing: Firing


def signed_in(given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]):
    if given.credentials != TOKEN:
        raise HTTPException(401, f"{given.credentials} is not a valid token")


def make_app():
    app = FastAPI(dependencies=[Depends(signed_in)])
    app.state.seen = []
    app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])

    @app.middleware("http")
    async def note(request, answer):
        query = request.scope["query_string"].decode()
        app.state.seen.append(f"{request.method} {request.scope['raw_path'].decode()}{query and '?'}{query}")
        return await answer(request)

    @app.get("/kilns")
    def kilns(limit: Annotated[int, Query(le=500)] = 2):
        return {
            "kilns": [{"id": 2**60 + number, "title": f"Kiln {number}"} for number in range(limit)],
            "more": True,
        }

    @app.put("/kilns/{name}")
    def replace(name: str, kiln: Kiln):
        return {"name": name, **kiln.model_dump()}

    @app.delete("/kilns/{name}", status_code=204)
    def remove(name: str):
        if name != "old":
            raise HTTPException(*{"busy": (429, "Slow down")}.get(name, (404, "No such kiln")))

    @app.get("/echo")
    def echo(request: Request, to: str = ""):
        return (
            RedirectResponse(to, 307)
            if to
            else {key: request.headers.get(key) for key in ("authorization", "x-note")}
        )

    return app


@contextmanager
def running(app):
    """Gives the app's URL."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def kiln_api():
    app = make_app()
    with running(app) as app.state.url:
        yield app.state
