package io.ladle.engine.transfer;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

/** Loads one driver's jar apart from the engine and its drivers, as -libjars does. */
final class SeparateDriver extends URLClassLoader {
  private final String driverPackage;

  SeparateDriver(URL jar, String driverPackage) {
    super(new URL[] {jar}, SeparateDriver.class.getClassLoader());
    this.driverPackage = driverPackage;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(driverPackage)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }

  @Override
  public URL getResource(String name) {
    return name.replace('/', '.').startsWith(driverPackage)
        ? findResource(name)
        : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return name.endsWith("java.sql.Driver") ? findResources(name) : super.getResources(name);
  }
}
