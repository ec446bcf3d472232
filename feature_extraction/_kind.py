"""What made a set of features. Features of different kinds must never be mixed."""

from pydantic import BaseModel, ConfigDict

from feature_extraction._errors import InputError


class BackboneId(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    weights: str  # A digest of the tensors, so that any copy of the same weights matches.


class FeatureKind(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    backbones: tuple[BackboneId, ...]
    grid: int | None = None  # Regions along each side; None is one pooled vector.
    size: int

    def __str__(self) -> str:
        backbones = " + ".join(f"{backbone.name} (weights {backbone.weights})" for backbone in self.backbones)
        return f"{backbones}, {f'{self.grid} by {self.grid} regions' if self.grid else 'pooled'}"

    def require(self, given: "FeatureKind", origin: object) -> None:
        if given != self:
            raise InputError(
                f"{origin} gives features of {given}, but {self} is needed; extract them with that backbone."
            )
