#include "host/web/gzip_cache.hpp"

#include "net/crypto/crypto.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

TEST(GzipCache, EachVersionIsCompressedOnce) {
  host::web::GzipCache cache(1000);
  EXPECT_EQ(gunzip(*cache.get("a", "1", host::web::Body("old"))), "old");
  EXPECT_EQ(gunzip(*cache.get("a", "1", {})), "old");
  const auto second = cache.get("a", "2", host::web::Body("new"));
  EXPECT_EQ(gunzip(*second), "new");
  EXPECT_EQ(cache.bytes(), second->size());
}

TEST(GzipCache, AtItsLimitItForgetsTheFileThatWasUsedLongestAgo) {
  host::web::GzipCache cache(1000);
  const host::web::Body noise(net::random_bytes(400));
  const std::weak_ptr a = cache.get("a", "1", noise);
  const std::weak_ptr b = cache.get("b", "1", noise);
  cache.get("a", "1", noise);
  cache.get("c", "1", noise);
  EXPECT_FALSE(a.expired());
  EXPECT_TRUE(b.expired());
  EXPECT_LE(cache.bytes(), 1000U);
}

TEST(GzipCache, WhatIsStillBeingDownloadedIsKeptAndCountsTowardsTheLimit) {
  host::web::GzipCache cache(1000);
  const host::web::Body noise(net::random_bytes(400));
  const auto old_version = cache.get("a", "1", noise);
  auto new_version = cache.get("a", "2", noise);
  EXPECT_EQ(cache.bytes(), old_version->size() + new_version->size());
  EXPECT_EQ(cache.get("b", "1", noise), nullptr);
  EXPECT_EQ(cache.get("a", "2", noise), new_version);

  new_version = nullptr;
  EXPECT_NE(cache.get("b", "1", noise), nullptr);
  EXPECT_EQ(cache.get("a", "1", {}), old_version);
  EXPECT_LE(cache.bytes(), 1000U);
}

TEST(GzipCache, ItKeepsOnlySoManyFiles) {
  host::web::GzipCache cache(1'000'000);
  const host::web::Body content("text");
  std::vector<std::shared_ptr<const std::string>> downloads;
  while (downloads.size() < host::web::GzipCache::max_files)
    downloads.push_back(cache.get(std::to_string(downloads.size()), "1", content));
  EXPECT_EQ(cache.get("one more", "1", content), nullptr);

  const std::weak_ptr oldest = downloads.front();
  downloads.clear();
  EXPECT_NE(cache.get("one more", "1", content), nullptr);
  EXPECT_TRUE(oldest.expired());
}

}  // namespace
}  // namespace tilewire::test
