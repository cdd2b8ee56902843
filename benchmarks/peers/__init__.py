"""The other libraries' sides of each race, one module a library. None of them imports abut."""
