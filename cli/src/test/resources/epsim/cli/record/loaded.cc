// A C++ program that loads libfabric itself. A thread opens an AV, and tells another to close it.
#include <condition_variable>
#include <cstring>
#include <dlfcn.h>
#include <mutex>
#include <thread>

#include <rdma/fi_domain.h>

namespace shop {
fid_av *av;
std::mutex mutex;
std::condition_variable opened;

void opener(fid_domain *domain)
{
	fi_av_attr attributes{};
	std::lock_guard<std::mutex> guard(mutex);

	fi_av_open(domain, &attributes, &av, nullptr);
	opened.notify_one();
}

void closer()
{
	std::unique_lock<std::mutex> guard(mutex);

	opened.wait(guard, [] { return av != nullptr; });
	fi_close(&av->fid);
}
}

#define LOADED(function) reinterpret_cast<decltype(&function)>(dlsym(library, #function))

int main()
{
	setenv("FI_PROVIDER", "tcp", 1);
	void *library = dlopen("libfabric.so.1", RTLD_NOW | RTLD_LOCAL);
	fi_info *info;
	fid_fabric *fabric;
	fid_domain *domain;

	if (LOADED(fi_getinfo)(FI_VERSION(1, 9), "127.0.0.1", "0", FI_SOURCE, nullptr, &info) ||
	    LOADED(fi_fabric)(info->fabric_attr, &fabric, nullptr) || fi_domain(fabric, info, &domain, nullptr))
		return 9;
	std::thread second(shop::closer), first(shop::opener, domain);
	first.join();
	second.join();
	return fi_close(&domain->fid);
}
