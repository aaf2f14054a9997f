"""Machines as their systems describe them. Written for these tests, not copied from hardware."""

from collections import defaultdict

from vfr_fast.models.planning.machine import describe_linux, describe_mac
from vfr_fast.models.planning.probe import Shape

SMOLLM_135M = Shape(144_810_720, 7, 8192, 49152, 576, 9, 23_040)
SMOLLM_1_7B = Shape(1_015_107_904, 2, 8192, 49152, 2048, 32, 196_608)
QWEN_4B = Shape(2_500_000_000, 15, 262_144, 151_936, 2560, 32, 147_456)

PLAIN_ARM_BUILD = "CPU : NEON = 1 | ARM_FMA = 1 | LLAMAFILE = 1 | OPENMP = 1 | REPACK = 1 | "
DOTPROD_BUILD = PLAIN_ARM_BUILD + "FP16_VA = 1 | DOTPROD = 1 | "
I8MM_BUILD = "MTL : EMBED_LIBRARY = 1 | " + DOTPROD_BUILD + "MATMUL_INT8 = 1 | ACCELERATE = 1 | "
AVX2_BUILD = "CPU : SSE3 = 1 | AVX = 1 | AVX2 = 1 | F16C = 1 | FMA = 1 | BMI2 = 1 | REPACK = 1 | "

A72 = "fp asimd evtstrm crc32 cpuid"
A76 = "fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm dcpop asimddp"
XEON = (
    "fpu sse sse2 ssse3 fma sse4_1 sse4_2 avx f16c bmi1 avx2 bmi2 avx512f avx512dq avx512cd "
    "avx512bw avx512vl avx_vnni avx512_bf16 avx512vbmi avx512_vnni amx_bf16 amx_tile amx_int8"
)
CPU = "/sys/devices/system/cpu/cpu"


def linux(architecture, cpus, cpuinfo, megabytes, available, files=(), affinity=None):
    texts = defaultdict(str, files)
    texts["/proc/cpuinfo"] = "".join(f"processor\t: {n}\n{cpuinfo}\n\n" for n in range(cpus))
    texts["/proc/meminfo"] = (
        f"MemTotal:  {megabytes * 1000} kB\nMemFree:  50000 kB\n"
        f"MemAvailable:  {available * 1000} kB\nHugePages_Total:  0\n"
    )
    return describe_linux(architecture, affinity or range(cpus), texts.__getitem__)


def pi_4(megabytes=3790, available=3500):
    cpuinfo = f"Features\t: {A72}\nCPU part\t: 0xd08\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4"
    return linux("arm64", 4, cpuinfo, megabytes, available)


def pi_5(megabytes=8050, available=7600):
    cpuinfo = f"Features\t: {A76}\nCPU part\t: 0xd0b\nModel\t\t: Raspberry Pi 5 Model B Rev 1.0"
    return linux("arm64", 4, cpuinfo, megabytes, available)


def xeon(files=(), affinity=None):
    """32 cores of two CPUs each."""
    siblings = {
        f"{CPU}{n}/topology/thread_siblings_list": f"{n % 32},{n % 32 + 32}\n" for n in range(64)
    }
    cpuinfo = f"model name\t: Intel(R) Xeon(R) Platinum 8488C\nflags\t\t: {XEON}"
    return linux("x86_64", 64, cpuinfo, 256_000, 200_000, siblings | dict(files), affinity)


def container():
    return xeon(
        {
            "/proc/self/cgroup": "0::/\n",
            "/sys/fs/cgroup/cpu.max": "250000 100000\n",
            "/sys/fs/cgroup/memory.max": "2000000000\n",
            "/sys/fs/cgroup/memory.current": "1900000000\n",
            "/sys/fs/cgroup/memory.stat": "anon 400000000\nfile 1500000000\n"
            "inactive_file 1000000000\nactive_file 500000000\n",
        }
    )


def mac(chip, performance, efficiency, gigabytes, i8mm, architecture="arm64"):
    return describe_mac(
        architecture,
        f"""hw.ncpu: {performance + efficiency}
hw.memsize: {gigabytes << 30}
hw.perflevel0.physicalcpu: {performance}
hw.perflevel0.name: Performance
hw.perflevel1.physicalcpu: {efficiency}
hw.optional.arm.FEAT_DotProd: 1
hw.optional.arm.FEAT_FP16: 1
hw.optional.arm.FEAT_I8MM: {i8mm}
hw.optional.arm.FEAT_SME: 0
hw.optional.arm64: 1
hw.physicalcpu: {performance + efficiency}
hw.logicalcpu: {performance + efficiency}
machdep.cpu.brand_string: Apple {chip}
kern.memorystatus_level: 60
sysctl.proc_translated: {int(architecture != "arm64")}
""",
    )


def m1(architecture="arm64"):
    return mac("M1", 4, 4, 8, 0, architecture)


def m3_pro():
    return mac("M3 Pro", 6, 6, 18, 1)
