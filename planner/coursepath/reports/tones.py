"""The colours that carry meaning, as they are printed and as the light theme shows them."""

from typing import Literal

Tone = Literal["text", "muted", "accent", "good", "warning", "danger", "predicted"]
ON_WHITE: dict[Tone, str] = {
    "text": "#1b2130",
    "muted": "#5b6577",
    "accent": "#2560c8",
    "good": "#1a7a48",
    "warning": "#965a00",
    "danger": "#bf2f2f",
    "predicted": "#7a45c4",
}
