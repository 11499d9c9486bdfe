"""Live figures. Each is a module in `site/figures/`, embedded by `<!-- figure: name -->`.

It has `CAPTION`, `CONTROLS`, `render(values) -> Html`, and maybe `PRESETS`: labels for buttons,
each with the values that it sets. A style sheet of the same name is loaded with it.
"""

from importlib import import_module
from typing import Any

from router import RouterError
from view import State, folds
from view.controls import as_state, set_button
from view.markup import Html, el, error_message


def render(name: str, state: State, opened: folds.Opened = None) -> dict[str, Html]:
    """The figure's picture for the values of its controls."""
    try:
        with folds.only(opened):
            return {"picture": _picture(_module(name), state)}
    except RouterError as error:
        return {"picture": error_message(error)}


def whole(name: str) -> Html:
    """The figure as it stands in a page, already answered."""
    module = _module(name)
    defaults = {control.name: control.default for control in module.CONTROLS}
    presets = getattr(module, "PRESETS", {})
    for values in presets.values():
        # Drawn only so that a broken preset fails the build.
        _picture(module, {key: as_state(value) for key, value in values.items()})
    buttons = [set_button(label, defaults | values) for label, values in presets.items()]
    return el(
        "figure",
        el("div", [control.draw({}, name) for control in module.CONTROLS], class_="fields"),
        buttons and el("div", buttons, class_="chips"),
        el("div", _picture(module, {}), class_="picture", data_slot="picture"),
        el("figcaption", module.CAPTION),
        class_=f"live figure-{name}",
        data_figure=name,
    )


def _module(name: str) -> Any:
    return import_module(f"figures.{name}")


def _picture(module: Any, state: State) -> Html:
    values = {control.name: control.read(state) for control in module.CONTROLS}
    picture: Html = module.render(state | values)
    return picture
