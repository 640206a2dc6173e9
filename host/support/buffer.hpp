// Large working arrays. Unlike a vector, a Buffer does not zero what it is about to be given, and
// it asks for huge pages, without which page faults cost more than drawing the edges.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace fermigraph {

struct FreePages {
  void operator()(void* memory) const;
};

/// Uninitialised memory, aligned to a cache line at least. Throws `std::bad_alloc`.
void* allocate_pages(std::size_t bytes);

/// Asks for huge pages in as much of this memory as they can cover.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// An empty vector with room for `capacity` elements, in huge pages like a Buffer's.
template <class T>
std::vector<T> vector_with_room(std::size_t capacity) {
  std::vector<T> values;
  values.reserve(capacity);
  prefer_huge_pages(values.data(), capacity * sizeof(T));
  return values;
}

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }

  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    std::unique_ptr<T, FreePages> larger(static_cast<T*>(allocate_pages(capacity * sizeof(T))));
    std::copy_n(data(), size_, larger.get());
    memory_ = std::move(larger);
    capacity_ = capacity;
  }

  /// Keeps the old elements; the new ones hold anything.
  void resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, capacity_ + capacity_ / 2));
    size_ = size;
  }

  /// Like `resize`, but all elements hold anything.
  void reset(std::size_t size) {
    size_ = 0;
    // The next graph of an ensemble is about as large, so leave it some room.
    if (size > capacity_) reserve(size + size / 32);
    size_ = size;
  }

  void assign(std::size_t size, const T& value) {
    reset(size);
    std::fill_n(data(), size, value);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return memory_.get(); }
  [[nodiscard]] const T* data() const { return memory_.get(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }

 private:
  std::unique_ptr<T, FreePages> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace fermigraph
