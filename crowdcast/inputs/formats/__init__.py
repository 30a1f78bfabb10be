"""Platforms' exports. To add one, write its field map in a file here and list it below."""

from crowdcast.inputs.formats.appen import APPEN
from crowdcast.inputs.formats.common import Format
from crowdcast.inputs.formats.label_studio import LABEL_STUDIO_FLAT, LABEL_STUDIO_JSON
from crowdcast.inputs.formats.mturk import MTURK
from crowdcast.inputs.formats.prodigy import PRODIGY
from crowdcast.inputs.formats.pybossa import PYBOSSA
from crowdcast.inputs.formats.toloka import TOLOKA
from crowdcast.inputs.formats.zooniverse import ZOONIVERSE
from crowdcast.inputs.table import Table, plain

FORMATS = (MTURK, APPEN, TOLOKA, ZOONIVERSE, LABEL_STUDIO_JSON, LABEL_STUDIO_FLAT, PRODIGY, PYBOSSA)
SIGNATURE_NAMES = {plain(name) for each in FORMATS for names in each.signatures for name in names}


def recognise(table: Table) -> Format | None:
    names = {plain(field.name) for field in table.fields}
    for candidate in FORMATS:
        if any(names.issuperset(map(plain, signature)) for signature in candidate.signatures):
            return candidate
    return None
