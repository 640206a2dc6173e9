// Device memory and loops, through Thrust.
//
// Everything in this folder except the launches and runtime.cu uses only these and Thrust's
// algorithms. The tests build it for Thrust's host system too, so its logic runs without a GPU.
#pragma once

#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "kernels/cuda/runtime.hpp"

#ifdef __CUDACC__
#define ON_DEVICE __device__
#else
#define ON_DEVICE
#endif

namespace fermigraph::cuda {

/// Uninitialised device memory that grows, and is kept from batch to batch.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() {
    try {
      release();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the device has failed, as was reported before.
    }
  }

  /// Room for `size` elements, which hold anything. Throws `std::bad_alloc`.
  T* reset(std::size_t size) {
    if (size > capacity_) {
      release();
      const std::size_t capacity = size + size / 32;
      data_ = thrust::device_malloc<T>(capacity).get();
      capacity_ = capacity;
    }
    return data_;
  }

  T* assign(std::size_t size, const T& value) {
    thrust::fill_n(thrust::device, reset(size), size, value);
    return data_;
  }

  /// Returns null if `values` is empty.
  T* upload(std::span<const T> values) {
    if (values.empty()) return nullptr;
    thrust::copy_n(values.data(), values.size(), thrust::device_pointer_cast(reset(values.size())));
    return data_;
  }

  void download(std::span<T> values) const {
    if (!values.empty())
      thrust::copy_n(thrust::device_pointer_cast(data_), values.size(), values.data());
  }

  void swap(DeviceArray& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
  }

  void release() {
    T* const old = data_;
    data_ = nullptr;
    capacity_ = 0;
    if (old != nullptr) thrust::device_free(thrust::device_pointer_cast(old));
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Fetches one element to the host.
  [[nodiscard]] T at(std::size_t i) const {
    T value{};
    thrust::copy_n(thrust::device_pointer_cast(data_ + i), 1, &value);
    return value;
  }

 private:
  T* data_ = nullptr;
  std::size_t capacity_ = 0;
};

/// Host memory for one download after another.
template <class T>
class Inbox {
 public:
  /// The first `size` elements of `from`, until the next call.
  std::span<const T> fetch(const DeviceArray<T>& from, std::size_t size) {
    if (size > capacity_) {
      memory_ = pinned_memory((size + size / 8) * sizeof(T));
      capacity_ = size + size / 8;
    }
    const std::span<T> values(static_cast<T*>(memory_.get()), size);
    from.download(values);
    return values;
  }

 private:
  std::shared_ptr<void> memory_;
  std::size_t capacity_ = 0;
};

/// Calls `body(i)` on the device for each i below `count`, and waits.
template <class Body>
void for_each_index(std::uint64_t count, const Body& body) {
  thrust::for_each_n(thrust::device, thrust::counting_iterator<std::uint64_t>(0), count, body);
}

template <class Count>
ON_DEVICE void add_atomically(Count& sum, std::type_identity_t<Count> value) {
#ifdef __CUDACC__
  if constexpr (sizeof(Count) == 8) {
    atomicAdd(reinterpret_cast<unsigned long long*>(&sum), value);
  } else {
    atomicAdd(&sum, value);
  }
#else
  sum += value;
#endif
}

}  // namespace fermigraph::cuda
