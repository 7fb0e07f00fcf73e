n64asset_tests(catalog_tests catalog)
