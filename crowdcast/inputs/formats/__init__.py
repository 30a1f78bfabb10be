"""Platforms' exports. To add one, write its field map in a file here and list it below."""

from crowdcast.inputs.formats.appen import APPEN, APPEN_JSON
from crowdcast.inputs.formats.argilla import ARGILLA
from crowdcast.inputs.formats.common import Format
from crowdcast.inputs.formats.cvat import CVAT
from crowdcast.inputs.formats.doccano import DOCCANO
from crowdcast.inputs.formats.label_studio import LABEL_STUDIO_JSON, LABEL_STUDIO_STORAGE
from crowdcast.inputs.formats.label_studio_flat import LABEL_STUDIO_FLAT
from crowdcast.inputs.formats.labelbox import LABELBOX
from crowdcast.inputs.formats.mturk import MTURK, MTURK_LISTING
from crowdcast.inputs.formats.potato import POTATO
from crowdcast.inputs.formats.prodigy import PRODIGY
from crowdcast.inputs.formats.prolific import PROLIFIC
from crowdcast.inputs.formats.pybossa import PYBOSSA
from crowdcast.inputs.formats.sagemaker import SAGEMAKER
from crowdcast.inputs.formats.toloka import TOLOKA
from crowdcast.inputs.formats.zooniverse import ZOONIVERSE
from crowdcast.inputs.table import Table, plain

FORMATS = (
    *(MTURK, MTURK_LISTING, APPEN, APPEN_JSON, TOLOKA, ZOONIVERSE),
    *(LABEL_STUDIO_JSON, LABEL_STUDIO_STORAGE, LABEL_STUDIO_FLAT, PRODIGY, PYBOSSA),
    *(PROLIFIC, LABELBOX, POTATO, CVAT, SAGEMAKER, ARGILLA, DOCCANO),
)
SIGNATURE_NAMES = {plain(name) for each in FORMATS for names in each.signatures for name in names}


def recognise(table: Table) -> Format | None:
    names = {plain(field.name) for field in table.fields}
    for candidate in FORMATS:
        fits = any(names.issuperset(map(plain, signature)) for signature in candidate.signatures)
        if fits and (candidate.confirm is None or candidate.confirm(table)):
            return candidate
    return None
