#include "tools/judge/technique.hpp"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <set>
#include <stdexcept>

namespace judge {
namespace {

using cuda_emulator::HostCall;
using cuda_emulator::KernelFigures;
using cuda_emulator::Report;
using cuda_emulator::Traffic;

struct Measurement {
    const char* name;
    const char* phrase;
    double value;
    const char* space = nullptr;  // The memory whose traffic explains a bad value.
};

template <typename Item, typename Amount>
double total(const std::vector<Item>& items, const Amount& amount) {
    double sum = 0;
    for (const Item& item : items) {
        sum += static_cast<double>(amount(item));
    }
    return sum;
}

double ratio(double dividend, double divisor) {
    return divisor > 0 ? dividend / divisor : 0;
}

bool is_on_gpu(const std::string& memory) {
    return memory == "device" || memory == "managed" || memory == "constant";
}

// A copy of pageable memory holds up the host, whatever its stream.
bool overlaps(const HostCall& copy) {
    const bool crosses_link = is_on_gpu(copy.from) != is_on_gpu(copy.to);
    return copy.may_overlap != 0 && crosses_link && (copy.from == "pinned" || copy.to == "pinned");
}

Measurement measure(Count count, const Report& report) {
    using K = KernelFigures;
    const auto kernels = [&](std::uint64_t K::* figure) {
        return total(report.kernels, [&](const K& kernel) { return kernel.*figure; });
    };
    const auto traffic = [&](std::uint64_t Traffic::* figure, const std::string& global_operation = "") {
        return total(report.traffic, [&](const Traffic& row) {
            const bool counts =
                global_operation.empty() || (row.space == "global" && row.operation == global_operation);
            return counts ? row.*figure : 0;
        });
    };
    const auto sectors_per_request = [&](const char* operation) {
        return ratio(traffic(&Traffic::sectors, operation), traffic(&Traffic::requests, operation));
    };
    const auto calls = [&](const char* kind) {
        return total(report.calls, [&](const HostCall& call) { return call.kind == kind; });
    };
    const auto copies = [&](const auto& amount) {
        return total(report.calls,
                     [&](const HostCall& call) { return call.kind == "copy" ? amount(call) : 0; });
    };

    switch (count) {
        case Count::launches:
            return {"launches", "Kernel launches", kernels(&K::launches)};
        case Count::parallelism:
            return {"parallelism", "Parallelism (all memory accesses, over those of the busiest thread)",
                    ratio(kernels(&K::accesses), kernels(&K::serial_accesses))};
        case Count::busiest_thread:
            return {"busiest-thread", "Memory accesses by the busiest thread of each launch, added up",
                    kernels(&K::serial_accesses)};
        case Count::threads:
            return {"threads", "Threads launched", kernels(&K::threads)};
        case Count::printing_threads:
            return {"printing-threads", "GPU threads that print", kernels(&K::printing_threads)};
        case Count::global_loads:
            return {"global-loads", "Loads from global memory by kernels", kernels(&K::global_loads)};
        case Count::global_stores:
            return {"global-stores", "Stores to global memory by kernels", kernels(&K::global_stores)};
        case Count::global_atomics:
            return {"global-atomics", "Atomic operations on global memory", kernels(&K::global_atomics)};
        case Count::atomics:
            return {"atomics", "Atomic operations",
                    kernels(&K::global_atomics) + kernels(&K::shared_atomics)};
        case Count::shared_accesses:
            return {"shared-accesses", "Accesses to shared memory",
                    kernels(&K::shared_loads) + kernels(&K::shared_stores) + kernels(&K::shared_atomics)};
        case Count::barriers:
            return {"barriers", "Barriers for each block", ratio(kernels(&K::barriers), kernels(&K::blocks))};
        case Count::shuffles:
            return {"shuffles", "Shuffles and votes", kernels(&K::warp_exchanges)};
        case Count::matrix_operations:
            return {"matrix-operations", "Tensor-core operations", kernels(&K::warp_gathers)};
        case Count::load_sectors_per_request:
            return {"load-sectors-per-request", "Sectors for each load request", sectors_per_request("load"),
                    "global"};
        case Count::store_sectors_per_request:
            return {"store-sectors-per-request", "Sectors for each store request",
                    sectors_per_request("store"), "global"};
        case Count::sectors:
            return {"sectors", "Sectors of global memory moved", traffic(&Traffic::sectors), "global"};
        case Count::sector_waste:
            return {"sector-waste", "Sectors of global memory, as a multiple of the fewest possible",
                    ratio(traffic(&Traffic::sectors), traffic(&Traffic::ideal_sectors)), "global"};
        case Count::bank_conflicts:
            return {"bank-conflicts", "Wavefronts of shared memory, as a multiple of the fewest possible",
                    ratio(traffic(&Traffic::wavefronts), traffic(&Traffic::ideal_wavefronts)), "shared"};
        case Count::copies:
            return {"copies", "Copies", calls("copy")};
        case Count::bytes_to_device:
            return {"bytes-to-device", "Bytes copied to the device", copies([](const HostCall& c) {
                        return !is_on_gpu(c.from) && is_on_gpu(c.to) ? c.bytes : 0;
                    })};
        case Count::bytes_to_host:
            return {"bytes-to-host", "Bytes copied to the host", copies([](const HostCall& c) {
                        return is_on_gpu(c.from) && !is_on_gpu(c.to) ? c.bytes : 0;
                    })};
        case Count::pageable_bytes:
            return {"pageable-bytes", "Bytes copied from or to pageable memory",
                    copies([](const HostCall& c) {
                        return c.from == "pageable" || c.to == "pageable" ? c.bytes : 0;
                    })};
        case Count::blocking_copies:
            return {"blocking-copies", "Copies that are not asynchronous", copies([](const HostCall& c) {
                        return c.name.find("Async") == std::string::npos ? 1 : 0;
                    })};
        case Count::overlapped_bytes:
            return {"overlapped-bytes", "Bytes that can cross the link during another stream's work",
                    copies([](const HostCall& c) { return overlaps(c) ? c.bytes : 0; })};
        case Count::streams: {
            std::set<std::uint64_t> streams;
            for (const HostCall& call : report.calls) {
                if (call.stream != 0 &&
                    (call.kind == "copy" || call.kind == "launch" || call.kind == "library")) {
                    streams.insert(call.stream);
                }
            }
            return {"streams", "Streams given work, the default one aside",
                    static_cast<double>(streams.size())};
        }
        case Count::synchronizations:
            return {"synchronizations", "Times that the host waits for the GPU",
                    total(report.calls,
                          [](const HostCall& c) { return c.name.find("Synchronize") != std::string::npos; })};
        case Count::allocations:
            return {"allocations", "Allocations", calls("allocate")};
        case Count::cublas_calls:
            return {"cublas-calls", "cuBLAS computations", calls("library")};
        case Count::leaks:
            return {"leaks", "Allocations never freed", total(report.notes, [](const auto& note) {
                        return note.kind == "leak" ? note.count : 0;
                    })};
    }
    throw std::runtime_error("the exercise limits a count that this judge does not know");
}

std::string to_text(double value) {
    char text[32];
    std::snprintf(text, sizeof text, value < 1000 ? "%.4g" : "%.0f", value);
    return text;
}

std::string describe(const Limit& limit, const Measurement& measurement) {
    return std::string(measurement.phrase) + ": " + to_text(measurement.value) + ". The task asks for " +
           (limit.is_upper ? "at most " : "at least ") + to_text(limit.bound) + ".\n";
}

// The traffic table of one memory, and a picture of its most wasteful line.
std::string explain_traffic(const Report& report, const std::string& space, const check::Printer& printer) {
    std::vector<Traffic> rows;
    std::copy_if(report.traffic.begin(), report.traffic.end(), std::back_inserter(rows),
                 [&](const Traffic& row) { return row.space == space; });
    const auto worst = std::max_element(rows.begin(), rows.end(), [](const Traffic& a, const Traffic& b) {
        return check::waste(a) < check::waste(b);
    });
    return rows.empty() ? "" : "\n" + printer.traffic_table(rows) + "\n" + printer.picture(*worst);
}

template <typename Item>
void drop_harness_from(std::vector<Item>& items) {
    const auto is_harness = [](const Item& item) { return is_in_harness(item.source); };
    items.erase(std::remove_if(items.begin(), items.end(), is_harness), items.end());
}

}  // namespace

bool is_in_harness(const cuda_emulator::SourceLine& line) {
    const std::string name = line.file.substr(line.file.find_last_of("/\\") + 1);
    return name == "harness.hpp" || name == "harness.cu";
}

void drop_harness(Report& report) {
    drop_harness_from(report.calls);
    drop_harness_from(report.kernels);
    drop_harness_from(report.traffic);
}

MaybeFailure check_limits(const Case& call, const Report& report, const check::Printer& printer) {
    for (const Limit& limit : call.limits) {
        const Measurement measurement = measure(limit.count, report);
        if (limit.is_upper ? measurement.value <= limit.bound : measurement.value >= limit.bound) {
            continue;
        }
        std::string text =
            "The result is right, but not the way that it was reached.\n" + describe(limit, measurement);
        if (measurement.space != nullptr) {
            text += explain_traffic(report, measurement.space, printer);
        }
        for (const cuda_emulator::Finding& note : report.notes) {
            text +=
                limit.count == Count::leaks && note.kind == "leak" ? "\n" + printer.finding(note, true) : "";
        }
        return Failure{measurement.name, text};
    }
    return std::nullopt;
}

std::string describe_limits(const Case& call, const Report& report) {
    std::string text;
    for (const Limit& limit : call.limits) {
        text += describe(limit, measure(limit.count, report));
    }
    return text;
}

}  // namespace judge
