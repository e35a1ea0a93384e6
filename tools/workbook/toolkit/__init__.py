"""CUDA toolkits: finding, installing and compiling with them.

versions       what each release needs and supports, for advice before it is installed
model          one toolkit on disk, and the limits read from its own files
architectures  which GPUs to compile for
call_nvcc      the script that keeps names from nvcc's shell
import_library the cublas.lib that NVIDIA's Windows wheels lack
msvc           Visual Studio installations and their toolsets
discovery      every toolkit on this machine
install        toolkits in the per-user cache
selection      the meaning of --toolkit
solution       the Visual Studio solution
shipping       folders that run with only a driver
"""

from .discovery import installed
from .model import Toolkit
from .msvc import host_environment
from .selection import select
from .versions import advice

__all__ = ["Toolkit", "advice", "host_environment", "installed", "select"]
