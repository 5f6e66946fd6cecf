"""Settings come from the environment or a .env file."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

GET_A_TOKEN = (
    "Make an application at https://discord.com/developers/applications, copy the token from "
    "its Bot page, and put it in .env as DISCORD_TOKEN."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",  # This allows for Notepad's byte order mark.
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: SecretStr = SecretStr("")
    games: str = Field(default="", max_length=500)  # `games_named` reads it.
    database_url: SecretStr = SecretStr("sqlite:///ragebot.db")  # It may hold a password.
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"
    health_file: Path = Path("ragebot.health")
    privacy_url: HttpUrl | None = None
    host_contact: str = Field(default="", max_length=200)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids
        if ids is None:
            return self
        if not self.shard_count:
            raise ValueError("SHARD_IDS needs SHARD_COUNT")
        if not ids or len({*ids} & {*range(self.shard_count)}) != len(ids):
            raise ValueError("SHARD_IDS must be different numbers, from 0 to below SHARD_COUNT")
        return self

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value()

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @property
    def token_fault(self) -> str | None:
        """Say what is wrong with the token, as far as can be told without asking Discord."""
        if not self.token:
            return f"DISCORD_TOKEN is not set. {GET_A_TOKEN}"
        if not (self.token.isascii() and self.token.isprintable()):
            return f"DISCORD_TOKEN has characters that no token has. {GET_A_TOKEN}"
        return None
