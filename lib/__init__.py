"""Gli algoritmi del libro: un'idea per modulo, array in ingresso e in uscita."""

import sys

from lib._moved import OldModules

sys.meta_path.append(OldModules())
