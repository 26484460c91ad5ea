"""From a FastAPI app's own openapi.json to that app, through forms that nobody wrote."""

import json
from typing import Annotated, Literal

import pytest
from fastapi import Depends, FastAPI, Form, Query, UploadFile
from fastapi.middleware.cors import CORSMiddleware
from playwright.sync_api import expect
from pydantic import BaseModel, Field, field_validator

from tests.support.kiln_api import TOKEN, running, signed_in
from tests.support.sites import build_site, command, manifest_of, write


class Step(BaseModel):
    degrees: int = Field(le=1300)
    pace: Literal["slow", "fast"] = "slow"
    hold: float | None = Field(None, alias="hold-for")

    @field_validator("degrees")
    @classmethod
    def is_safe(cls, degrees):
        if degrees == 573:
            raise ValueError("quartz would crack the ware")
        return degrees


class Owner(BaseModel):
    name: str
    tags: list[str] = []


class Schedule(BaseModel):
    title: str
    steps: list[Step]
    owner: Owner | None = None
    extra: dict | None = None


def make_app():
    app = FastAPI(dependencies=[Depends(signed_in)])
    app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])

    @app.get("/schedules", operation_id="find")
    def find(cone: Annotated[list[int] | None, Query()] = None, limit: int = 20):
        return {"cone": cone, "limit": limit}

    @app.put("/kilns/{kiln}/schedule", operation_id="plan")
    def plan(kiln: int, schedule: Schedule):
        return {"kiln": kiln, **schedule.model_dump(exclude_unset=True, by_alias=True)}

    @app.post("/photos", operation_id="upload", status_code=201)
    def upload(photo: UploadFile, caption: Annotated[str, Form()]):
        return {"caption": caption, "name": photo.filename, "bytes": list(photo.file.read())}

    return app


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    app, folder = make_app(), tmp_path_factory.mktemp("fastapi")
    file = write(folder / "docs", {"openapi.json": json.dumps(app.openapi())}) / "openapi.json"
    page = command("openapi", file).stdout.replace(str(file), "openapi.json")
    with running(app) as url:
        yield build_site(folder, {"index.md": page}, strict=True), url


@pytest.fixture
def tab(visit, api):
    site, url = api
    tab = visit(site).go()
    tab.form("find").locator("[type=url]").fill(url)
    tab.form("find").locator("[type=password]").fill(TOKEN)
    tab.leave_field()
    return tab


def confirmed(tab, name, arguments):
    call = tab.start(arguments, name)
    tab.expect_state("review", name)
    tab.press(name)
    return tab.answer(call)


def test_a_default_is_left_to_the_server(tab, api):
    assert {tool["name"] for tool in manifest_of(api[0])["tools"]} == {"find", "plan", "upload"}
    assert tab.call_json({"cone": [6, 10]}, "find") == {"cone": [6, 10], "limit": 20}


def test_a_nested_body_arrives_whole_with_the_token_from_another_form(tab):
    arguments = {
        "kiln": 7,
        "title": "Bisque",
        "steps": [{"degrees": 100, "hold-for": 1.5}, {"degrees": 980, "pace": "fast"}],
        "owner": {"name": "Studio", "tags": ["a"]},
        "extra": {"any": [1, None]},
    }
    assert json.loads(confirmed(tab, "plan", arguments)) == arguments


def test_a_422_lands_on_the_right_rows_field(tab):
    answer = confirmed(tab, "plan", {"kiln": 7, "title": "T", "steps": [{"degrees": 1}, {"degrees": 573}]})
    assert answer.startswith("Validation failed: steps[1].degrees (Value error, quartz")
    expect(tab.form("plan").locator("[aria-invalid]")).to_have_attribute("name", "steps[1].degrees")


def test_an_upload(tab):
    photo = {"name": "tile ü.png", "mimeType": "image/png", "buffer": bytes([137, 0, 255])}
    tab.form("upload").locator("[type=file]").set_input_files(photo)
    answer = json.loads(confirmed(tab, "upload", {"caption": "Cone 6"}))
    assert answer == {"caption": "Cone 6", "name": "tile ü.png", "bytes": [137, 0, 255]}
